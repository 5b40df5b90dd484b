package dev.poolbench.pool.engine;

import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.pool.jfr.TaskEvents;
import dev.poolbench.pool.task.Expiry;
import dev.poolbench.pool.task.WrappedTask;
import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;

/**
 * Drops the tasks that have waited too long. One that hides its future stays, because only running
 * it ends that future.
 */
public final class StaleTasks {
  private final Expiry expiry;
  private final BlockingQueue<Runnable> queue;
  private final TaskCounters counters;
  private final TaskEvents events;

  /** No task that the last sweep left is stale before this time, so a full pool seldom searches. */
  private volatile long nextSweepNanos = System.nanoTime();

  StaleTasks(
      Expiry expiry, BlockingQueue<Runnable> queue, TaskCounters counters, TaskEvents events) {
    this.expiry = expiry;
    this.queue = queue;
    this.counters = counters;
    this.events = events;
  }

  /** For a task that a worker has just taken. A cancelled one has met its fate already. */
  boolean isStale(Runnable queued) {
    return WrappedTask.nanosWaited(queued, System.nanoTime()) > expiry.limitNanos()
        && !hidesFuture(queued)
        && !isDone(queued);
  }

  /** For a stale task that has left the queue. */
  void drop(Runnable queued) {
    Runnable own = WrappedTask.unwrap(queued);
    // Before its future ends, so that whoever sees that finds it counted.
    counters.expired.increment();
    if (events.areOn()) {
      events.expired(own);
    }
    expiry.drop(own);
  }

  /** Takes the stale tasks out of the queue, and says whether there was one. */
  public boolean sweep() {
    long now = System.nanoTime();
    if (now - nextSweepNanos < 0) {
      return false;
    }
    boolean removed = false;
    long longestFresh = 0;
    for (Runnable queued : queue) {
      long waited = WrappedTask.nanosWaited(queued, now);
      if (waited > expiry.limitNanos()) {
        removed |= remove(queued);
      } else {
        longestFresh = Math.max(longestFresh, waited);
        if (queue instanceof TaskQueue) {
          break; // The rest came later.
        }
      }
    }
    // Written last, so that a submitter who skips its sweep finds the room that this one has made.
    nextSweepNanos = now + (expiry.limitNanos() - longestFresh);
    return removed;
  }

  private boolean remove(Runnable queued) {
    // A worker or another submitter may get it first, and then decides its fate.
    if (hidesFuture(queued) || !queue.remove(queued)) {
      return false;
    }
    if (isDone(queued)) {
      counters.withdrawn.increment();
    } else {
      drop(queued);
    }
    return true;
  }

  private static boolean hidesFuture(Runnable queued) {
    return HiddenFutures.mayBeIn(WrappedTask.unwrap(queued));
  }

  private static boolean isDone(Runnable queued) {
    return WrappedTask.unwrap(queued) instanceof Future<?> future && future.isDone();
  }
}
