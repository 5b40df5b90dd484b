package dev.poolbench.stress.program;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntFunction;

/** Searches for a generated program that a queue or a pool fails, on real threads. */
public final class Programs {
  private Programs() {}

  /**
   * Runs the programs of consecutive seeds until one fails or the budget is spent.
   *
   * @param newQueue makes an empty queue of a given capacity
   * @param timeout how long something that must happen may take
   */
  public static Optional<Counterexample> searchQueue(
      IntFunction<BlockingQueue<Object>> newQueue,
      long firstSeed,
      Duration budget,
      Duration timeout) {
    return new CounterexampleSearch(forQueue(newQueue), new SystemScheduler(timeout))
        .from(firstSeed, budget);
  }

  /** As {@link #searchQueue}, for pools with MANAGEMENT, QUEUE and THREAD_FACTORY. */
  public static Optional<Counterexample> searchPool(
      PoolFactory pool, long firstSeed, Duration budget, Duration timeout) {
    return new CounterexampleSearch(forPool(pool), new SystemScheduler(timeout))
        .from(firstSeed, budget);
  }

  static ProgramGenerator<QueueFixture> forQueue(IntFunction<BlockingQueue<Object>> newQueue) {
    return new ProgramGenerator<>(
        random -> QueueFixture.Setup.draw(newQueue, random), QueueSteps.kinds(newQueue.apply(1)));
  }

  static ProgramGenerator<PoolFixture> forPool(PoolFactory pool) {
    ExecutorService sample = pool.create(new PoolConfig(0, 1, new LinkedBlockingQueue<>()));
    sample.shutdown();
    return new ProgramGenerator<>(
        random -> PoolSetup.constructed(pool, random),
        PoolSteps.kinds(sample instanceof ThreadPool));
  }

  static ProgramGenerator<PoolFixture> forBuilder(Variant variant) {
    return new ProgramGenerator<>(
        random -> PoolSetup.built(variant, random), PoolSteps.kinds(true));
  }
}
