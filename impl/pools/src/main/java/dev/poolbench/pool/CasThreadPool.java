package dev.poolbench.pool;

import dev.poolbench.pool.control.CasControl;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * A {@link ThreadPool} that keeps its run state and worker count in one int and changes them by
 * compare-and-set. Submitting to a warm pool takes no lock of the pool's.
 *
 * <p>The constructors take and check their arguments as {@code ThreadPoolExecutor}'s do.
 */
public class CasThreadPool extends ThreadPool {
  /** Creates a pool with the default thread factory and the abort policy. */
  public CasThreadPool(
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
  public CasThreadPool(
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
  public CasThreadPool(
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
  public CasThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    super(
        new CasControl(),
        PoolSpec.of(
            corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, handler));
  }

  /** Creates the pool that a builder describes, for a subclass that overrides the hooks. */
  protected CasThreadPool(PoolBuilder builder) {
    super(new CasControl(), builder.specFor(CasThreadPool.class));
  }
}
