package dev.poolbench.testkit;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;

/** Other projects' executors, each in its best ordinary set-up. */
final class Peers {
  private Peers() {}

  /** Async mode is FIFO, and meant for tasks that are never joined. */
  static ExecutorService forkJoin(PoolConfig config) {
    return new ForkJoinPool(
        config.max(), ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, /* asyncMode= */ true);
  }
}
