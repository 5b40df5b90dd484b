package dev.poolbench.contenders;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;

/** The JDK's other executors. Each method is a {@link PoolFactory}. */
final class JdkExecutors {
  private JdkExecutors() {}

  /** Async mode is FIFO, and meant for tasks that are never joined. */
  static ExecutorService forkJoin(PoolConfig config) {
    return new ForkJoinPool(
        config.max(), ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, /* asyncMode= */ true);
  }

  /** A new virtual thread for each task. They are not meant to be pooled, so no size applies. */
  static ExecutorService virtual(PoolConfig unused) {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException("virtual threads need Java 21 or later", e);
    }
  }
}
