package dev.poolbench.pool;

import dev.poolbench.pool.control.LockControl;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * A {@link ThreadPool} that keeps its run state and worker count under one lock, and admits tasks
 * under that lock. It is the easiest of the three to prove right, and the slowest.
 *
 * <p>The queue's {@code offer(task)} must return without waiting for room, as {@link BlockingQueue}
 * specifies: a shutdown, and any worker that starts or leaves, would wait for it too.
 *
 * <p>The constructors take and check their arguments as {@code ThreadPoolExecutor}'s do.
 */
public class LockThreadPool extends ThreadPool {
  /** Creates a pool with the default thread factory and the abort policy. */
  public LockThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory());
  }

  /** Creates a pool with the abort policy. */
  public LockThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        threadFactory,
        new AbortPolicy());
  }

  /** Creates a pool with the default thread factory. */
  public LockThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      RejectedExecutionHandler handler) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory(),
        handler);
  }

  /** Creates a pool. */
  public LockThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    super(
        new LockControl(),
        PoolSpec.of(
            corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, handler));
  }

  /** Creates the pool that a builder describes, for a subclass that overrides the hooks. */
  protected LockThreadPool(PoolBuilder builder) {
    super(new LockControl(), builder.specFor(LockThreadPool.class));
  }
}
