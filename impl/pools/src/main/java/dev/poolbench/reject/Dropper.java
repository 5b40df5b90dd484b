package dev.poolbench.reject;

import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.internal.ResizableQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** Drops tasks in such a way that someone is told. */
record Dropper(Consumer<? super Runnable> listener) {
  void dropOrRefuse(Runnable task) {
    if (HiddenFutures.mayBeIn(task)) {
      throw new RejectedExecutionException(
          "the pool cannot take this task, and dropping it would leave its future hanging");
    }
    drop(task);
  }

  void dropOldestOrNew(Runnable task, ThreadPoolExecutor pool) {
    if (!(displaceOldest(task, pool) && ExecuteChecks.staysQueued(task, pool))) {
      dropOrRefuse(task);
    }
  }

  /** Queues a task in place of the oldest. False if it is not queued. */
  private boolean displaceOldest(Runnable task, ThreadPoolExecutor pool) {
    BlockingQueue<Runnable> queue = pool.getQueue();
    while (!pool.isShutdown()) {
      if (queue.offer(task)) {
        return true;
      }

      Runnable oldest = queue.peek();
      if (oldest == null || isOverItsBound(queue) || HiddenFutures.mayBeIn(oldest)) {
        return queue.offer(task);
      }
      if (pool.remove(oldest)) {
        drop(oldest);
      }
    }
    return false;
  }

  /** Its capacity has been lowered, and dropping one task would make no room. */
  private static boolean isOverItsBound(BlockingQueue<Runnable> queue) {
    ResizableQueue<Runnable> resizable = ResizableQueue.orNull(queue);
    return resizable != null && resizable.size() > resizable.getCapacity();
  }

  private void drop(Runnable task) {
    if (task instanceof Future<?> future) {
      future.cancel(false);
    }
    listener.accept(task);
  }
}
