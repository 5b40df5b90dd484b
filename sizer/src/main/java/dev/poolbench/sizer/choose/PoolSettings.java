package dev.poolbench.sizer.choose;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.Queues;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * An executor in the values that the command line takes.
 *
 * @param policy {@link #NO_POLICY} if it never rejects, or is not known to
 * @param workers 0 if it has no number of them, or none that is known
 */
public record PoolSettings(String pool, String queue, String policy, int workers, int capacity) {
  public static final String OWN_QUEUE = "own";
  public static final String NO_POLICY = "none";

  /**
   * Leaves out what means nothing for this pool and queue.
   *
   * @throws IllegalArgumentException with a line for the user, if a name is unknown
   */
  public static PoolSettings of(String pool, String queue, String policy, PoolSizes.Size size) {
    if (!takesAQueue(pool)) {
      int workers = pool.equals(BuiltInPool.VIRTUAL.label()) ? 0 : size.workers();
      return new PoolSettings(pool, OWN_QUEUE, NO_POLICY, workers, PoolSizes.UNBOUNDED);
    }
    QueueFactory queues = Queues.named(queue);
    if (!queues.holdsTasks()) {
      return new PoolSettings(pool, queue, policy, size.workers(), 0);
    }
    return queues.canBeBounded() && size.isBounded()
        ? new PoolSettings(pool, queue, policy, size.workers(), size.capacity())
        : new PoolSettings(pool, queue, NO_POLICY, size.workers(), PoolSizes.UNBOUNDED);
  }

  static boolean takesAQueue(String pool) {
    return BuiltInPool.named(pool).features().contains(Feature.QUEUE);
  }

  public boolean isBounded() {
    return capacity != PoolSizes.UNBOUNDED;
  }

  boolean hasSizeOf(PoolSettings other) {
    return workers == other.workers && capacity == other.capacity;
  }

  boolean hasPoolOf(PoolSettings other) {
    return pool.equals(other.pool) && queue.equals(other.queue);
  }

  public String name() {
    return queue.equals(OWN_QUEUE) ? pool : pool + "/" + queue;
  }

  /** As in "jdk/linked with 16 workers, a capacity of 1000 and abort". */
  public String describe() {
    String threads = workers == 1 ? " with 1 worker" : " with " + workers + " workers";
    return name()
        + (workers == 0 ? "" : threads)
        + (policy.equals(NO_POLICY) ? "" : ", a capacity of " + capacity + " and " + policy);
  }

  ExecutorService start() {
    PoolFactory factory = BuiltInPool.named(pool);
    int threads = Math.max(1, workers);
    PoolConfig config =
        new PoolConfig(
            threads,
            threads,
            queue.equals(OWN_QUEUE)
                ? new LinkedBlockingQueue<>()
                : Queues.forPool(factory, Queues.named(queue))
                    .create(isBounded() ? capacity : QueueFactory.UNBOUNDED));
    if (!policy.equals(NO_POLICY)) {
      config = config.handler(Policies.create(policy));
    }
    ExecutorService executor = factory.create(config);
    if (executor instanceof ThreadPoolExecutor managed) {
      managed.prestartAllCoreThreads();
    }
    return executor;
  }
}
