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
   * Plays the programs of consecutive seeds until one fails or the budget is spent.
   *
   * @param newQueue makes an empty queue of a given capacity
   * @param patience how long something that must happen may take
   */
  public static Optional<Counterexample> searchQueue(
      IntFunction<BlockingQueue<Object>> newQueue,
      long firstSeed,
      Duration budget,
      Duration patience) {
    return new Search(forQueue(newQueue), new RealThreads(patience)).from(firstSeed, budget);
  }

  /** As {@link #searchQueue}, for pools with MANAGEMENT, QUEUE and THREAD_FACTORY. */
  public static Optional<Counterexample> searchPool(
      PoolFactory pool, long firstSeed, Duration budget, Duration patience) {
    return new Search(forPool(pool), new RealThreads(patience)).from(firstSeed, budget);
  }

  static Generator<QueueSubject> forQueue(IntFunction<BlockingQueue<Object>> newQueue) {
    return new Generator<>(
        random -> QueueSubject.Setup.draw(newQueue, random), QueueSteps.kinds(newQueue.apply(1)));
  }

  static Generator<PoolSubject> forPool(PoolFactory pool) {
    ExecutorService sample = pool.create(new PoolConfig(0, 1, new LinkedBlockingQueue<>()));
    sample.shutdown();
    return new Generator<>(
        random -> PoolSetup.constructed(pool, random),
        PoolSteps.kinds(sample instanceof ThreadPool));
  }

  static Generator<PoolSubject> forBuilder(Variant variant) {
    return new Generator<>(random -> PoolSetup.built(variant, random), PoolSteps.kinds(true));
  }
}
