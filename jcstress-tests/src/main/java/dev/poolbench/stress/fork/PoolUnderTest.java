package dev.poolbench.stress.fork;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.UsersClassPath;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The executor under test. One fork tests one, named in its environment. */
public final class PoolUnderTest {
  /** The environment variable that holds a value of the {@code pool} parameter. */
  public static final String VARIABLE = "POOLBENCH_POOL";

  private static final String NAME = System.getenv().getOrDefault(VARIABLE, "cas");
  private static final PoolFactory FACTORY = BuiltInPool.named(NAME);
  private static final ClassLoader CONTEXT = UsersClassPath.contextFor(List.of(NAME));

  private static final List<QueueFactory> QUEUES =
      Stream.of(BuiltInQueue.TASK, BuiltInQueue.LANES, BuiltInQueue.LINKED)
          .map(queue -> Queues.forPool(FACTORY, queue))
          .toList();

  private PoolUnderTest() {}

  public static boolean has(Feature feature) {
    return FACTORY.features().contains(feature);
  }

  /**
   * An unbounded queue, of a kind drawn by chance, since workers take from each in their own way.
   */
  public static PoolConfig config(int core, int max) {
    QueueFactory queue = QUEUES.get(ThreadLocalRandom.current().nextInt(QUEUES.size()));
    return new PoolConfig(core, max, queue.create(QueueFactory.UNBOUNDED));
  }

  public static ExecutorService create(PoolConfig config) {
    RaceTimeout.noteProgress();
    // jcstress makes its first state on the thread that then starts the actors, which inherit it.
    Thread.currentThread().setContextClassLoader(CONTEXT);
    return FACTORY.create(config);
  }

  /** A builder of the pool under test, which must be one of the library's. */
  public static PoolBuilder builder() {
    RaceTimeout.noteProgress();
    return ThreadPool.builder().variant(Variant.valueOf(((BuiltInPool) FACTORY).name()));
  }

  /** An executor whose one worker has run a task, and is idle or about to be. */
  public static ExecutorService warm() {
    ExecutorService executor = create(config(1, 1));
    new TrackedTask().submitTo(executor).awaitStart();
    return executor;
  }

  /** An executor whose next task goes through the queue, with a worker waiting or with none yet. */
  public static ExecutorService queueing() {
    return ThreadLocalRandom.current().nextBoolean() ? warm() : create(config(0, 1));
  }

  /** Waits for an executor that has been shut down, and only then reads the outcome. */
  public static String onceTerminated(ExecutorService executor, Supplier<String> outcome) {
    boolean terminated =
        RaceTimeout.endsInTime(nanos -> executor.awaitTermination(nanos, NANOSECONDS));
    return outcome.get() + (terminated ? "" : " but the executor never terminated");
  }

  /** Shuts an executor down, and goes on as {@link #onceTerminated}. */
  public static String finish(ExecutorService executor, Supplier<String> outcome) {
    executor.shutdown();
    return onceTerminated(executor, outcome);
  }
}
