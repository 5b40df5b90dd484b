package dev.poolbench.sizing;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.load.Arrivals;
import dev.poolbench.load.LoadResult;
import dev.poolbench.load.OpenLoop;
import dev.poolbench.load.Ticker;
import dev.poolbench.load.Work;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Open-loop runs in this JVM, each on a fresh pool and with a fresh schedule. */
public final class RealTrials implements Trials {
  /** A shorter run would be mostly ramp-up. */
  public static final int FEWEST_TASK_TIMES = 10;

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final PoolFactory pool;
  private final Duration length;
  private final RandomGenerator seeds;
  private final Consumer<String> progress;
  private boolean warm;

  public RealTrials(PoolFactory pool, Duration length, long seed, Consumer<String> progress) {
    this.pool = pool;
    this.length = length;
    this.seeds = new SplittableRandom(seed);
    this.progress = progress;
  }

  /** Long enough for some thousands of bursts, and for a queue to settle, within reason. */
  public static Duration lengthFor(Workload workload) {
    double seconds =
        Math.max(
            2000 * workload.arrivals().burst() / workload.arrivals().rate(),
            200 * workload.meanNanos() / 1e9);
    return Duration.ofSeconds(
        (long)
            Math.ceil(
                Math.max(
                    FEWEST_TASK_TIMES * workload.meanNanos() / 1e9,
                    Math.max(4, Math.min(seconds, 20)))));
  }

  @Override
  public LoadResult run(Workload workload, int workers, int capacity) {
    if (!warm) {
      progress.accept("Warming up");
      play(
          Workload.of(new Arrivals(20_000, 1), random -> new Work(1000, 1000)),
          2,
          4,
          Duration.ofSeconds(1));
      warm = true;
    }
    progress.accept(
        "Running %.0f tasks a second on %d workers for %d s"
            .formatted(workload.arrivals().rate(), workers, length.toSeconds()));
    return play(workload, workers, capacity, length);
  }

  private LoadResult play(Workload workload, int workers, int capacity, Duration time) {
    // Each pool gets the queue that the advice would give it.
    BuiltInQueue queue =
        pool.features().contains(Feature.STRICT) ? BuiltInQueue.TASK : BuiltInQueue.LINKED;
    ExecutorService executor =
        pool.create(new PoolConfig(workers, workers, queue.create(capacity)));
    try {
      if (executor instanceof ThreadPoolExecutor managed) {
        managed.prestartAllCoreThreads();
      }
      return new OpenLoop(
              executor, workload.arrivals(), workload.tasks(), seeds.nextLong(), Ticker.SYSTEM)
          .sendFor(time)
          .finish(PATIENCE);
    } finally {
      executor.shutdownNow();
    }
  }
}
