package dev.poolbench.reject;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** The checks of {@code execute}, for a policy that runs or queues a task by itself. */
final class ExecuteChecks {
  private ExecuteChecks() {}

  static void requireRunning(ThreadPoolExecutor pool) {
    if (pool.isShutdown()) {
      throw new RejectedExecutionException("the pool has been shut down");
    }
  }

  /**
   * Does what {@code execute} would have done after queueing a task. False if the pool has been
   * shut down and the task taken back.
   */
  static boolean staysQueued(Runnable task, ThreadPoolExecutor pool) {
    // We queue, then look. A shutdown, a resize or a worker's exit that we miss comes later, and
    // sees the task.
    if (pool.isShutdown()) {
      return !pool.remove(task);
    }
    // Only execute knows whether the task is owed a new worker.
    if (canGrow(pool) && pool.remove(task)) {
      pool.execute(task);
    }
    return true;
  }

  static boolean canGrow(ThreadPoolExecutor pool) {
    return pool.getPoolSize() < pool.getMaximumPoolSize();
  }
}
