package dev.poolbench.stress.program;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Draws programs. A seed always gives the same one.
 *
 * @param kinds every step that there is, grouped by what it does
 */
public record ProgramGenerator<S extends Fixture>(
    Function<SplittableRandom, Supplier<S>> setups, List<List<Step<S>>> kinds) {
  static final int MOST_THREADS = 4;

  // Mostly small, since few races need more, and a short loop comes round to its race more often.
  private static final List<Integer> THREADS = List.of(2, 2, 3, 3, MOST_THREADS);
  private static final List<Integer> MOST_STEPS = List.of(2, 2, 3, 4);

  /** Programs for the queues that a function makes, each empty and of a given capacity. */
  public static ProgramGenerator<?> forQueue(IntFunction<BlockingQueue<Object>> newQueue) {
    return new ProgramGenerator<QueueFixture>(
        random -> QueueFixture.Setup.draw(newQueue, random), QueueSteps.kinds(newQueue.apply(1)));
  }

  /** Programs for pools that have MANAGEMENT, QUEUE and THREAD_FACTORY. */
  public static ProgramGenerator<?> forPool(PoolFactory pool) {
    ExecutorService sample = pool.create(new PoolConfig(0, 1, new LinkedBlockingQueue<>()));
    sample.shutdown();
    return new ProgramGenerator<PoolFixture>(
        random -> PoolSetup.constructed(pool, random),
        PoolSteps.kinds(sample instanceof ThreadPool));
  }

  static ProgramGenerator<?> forBuilder(Variant variant) {
    return new ProgramGenerator<PoolFixture>(
        random -> PoolSetup.built(variant, random), PoolSteps.kinds(true));
  }

  Program<S> draw(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Supplier<S> setup = setups.apply(random);
    List<Step<S>> subset = subset(random);
    int longest = pick(MOST_STEPS, random);
    return new Program<>(
        setup,
        Stream.generate(
                () ->
                    Stream.generate(() -> pick(subset, random))
                        .limit(random.nextInt(1, longest + 1))
                        .toList())
            .limit(pick(THREADS, random))
            .toList());
  }

  /**
   * Each program uses only a few steps. Drawn from all of them, it would seldom repeat one, and
   * nearly always hold one that hides a fault, as any interrupt hides a lost wake-up.
   */
  private List<Step<S>> subset(SplittableRandom random) {
    List<Step<S>> subset = new ArrayList<>();
    while (subset.size() < 2) {
      for (List<Step<S>> kind : kinds) {
        while (random.nextBoolean()) {
          subset.add(pick(kind, random));
        }
      }
    }
    return subset;
  }

  static <T> T pick(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
