package dev.poolbench.pool;

import dev.poolbench.internal.DropLog;
import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.internal.Uncaught;
import dev.poolbench.pool.engine.Engine;
import dev.poolbench.pool.engine.SharedState;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;

/**
 * The waiting tasks, and the ways for a caller to take them back. Each ends in a look at whether
 * the pool can now terminate.
 *
 * @param queue the queue as callers see it, with their own tasks in it
 */
record Backlog(BlockingQueue<Runnable> queue, Engine engine, SharedState shared, DropLog log) {
  boolean remove(Runnable task) {
    boolean removed = withdraw(task);
    engine.tryTerminate();
    return removed;
  }

  /** Drops the tasks that are past the longest wait, if the pool has one. */
  void expireStale() {
    if (shared.staleTasks != null && shared.staleTasks.sweep()) {
      engine.tryTerminate();
    }
  }

  /** Removes the tasks that would never run: the stale ones, and the cancelled futures. */
  void purge() {
    expireStale();
    try {
      Iterator<Runnable> tasks = queue.iterator();
      while (tasks.hasNext()) {
        if (isCancelled(tasks.next())) {
          tasks.remove();
          // One too many if a worker took the task in this instant, which an iterator cannot tell.
          shared.counters.withdrawn.increment();
        }
      }
    } catch (ConcurrentModificationException failFastQueue) {
      // Such a queue cannot be walked while workers use it, but a copy can.
      for (Object task : queue.toArray()) {
        if (isCancelled(task)) {
          withdraw(task);
        }
      }
    }
    engine.tryTerminate();
  }

  /** For a pool that is stopping, with nobody to hand its tasks to. True if any task is left. */
  boolean dropAllButHiddenFutures() {
    for (Runnable task : queue.toArray(new Runnable[0])) {
      if (!HiddenFutures.mayBeIn(task) && withdraw(task)) {
        end(task);
      }
    }
    engine.tryTerminate();
    return !queue.isEmpty();
  }

  /** Drops a task that has left the queue, or runs it here if only that ends its future. */
  void end(Runnable withdrawn) {
    try {
      if (HiddenFutures.mayBeIn(withdrawn)) {
        withdrawn.run();
        return;
      }
      if (withdrawn instanceof Future<?> future) {
        future.cancel(false);
      }
      log.accept(withdrawn);
    } catch (Throwable failure) {
      Uncaught.report(failure);
    }
  }

  private boolean withdraw(Object task) {
    boolean removed = queue.remove(task);
    if (removed) {
      shared.counters.withdrawn.increment();
    }
    return removed;
  }

  private static boolean isCancelled(Object task) {
    return task instanceof Future<?> future && future.isCancelled();
  }
}
