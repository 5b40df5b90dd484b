package dev.poolbench.reject;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Makes a submitter wait until the queue has room, or the pool has room for another worker. */
record Blocker(Duration longest) implements RejectedExecutionHandler {
  /**
   * No pool signals a shutdown or a resize to those who wait on its queue, so they come up to look.
   */
  private static final long SLICE_NANOS = MILLISECONDS.toNanos(50);

  /**
   * The pool on which a waiting submitter is trying {@code execute} again, so that its wait does
   * not nest.
   */
  private static final ThreadLocal<@Nullable ThreadPoolExecutor> RETRYING = new ThreadLocal<>();

  Blocker {
    if (longest.isNegative()) {
      throw new IllegalArgumentException("the time to block is negative: " + longest);
    }
  }

  @SuppressWarnings("serial")
  private static final class StillFull extends RejectedExecutionException {}

  @Override
  public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
    if (pool.equals(RETRYING.get())) {
      throw new StillFull();
    }
    long start = System.nanoTime();
    long allowed = NANOSECONDS.convert(longest);
    long left = allowed;
    do {
      ExecuteChecks.requireRunning(pool);
      if (offer(task, pool, Math.min(left, SLICE_NANOS)) || offerAfterPurge(task, pool)) {
        if (!ExecuteChecks.staysQueued(task, pool)) {
          ExecuteChecks.requireRunning(pool);
        }
        return;
      }
      // The sizes as they are now: the maximum may have risen even before this wait began.
      if (ExecuteChecks.canGrow(pool) && retry(task, pool)) {
        return;
      }
      left = allowed - (System.nanoTime() - start);
    } while (left > 0);
    throw new RejectedExecutionException("no room in the queue within " + longest);
  }

  private static boolean offer(Runnable task, ThreadPoolExecutor pool, long nanos) {
    try {
      return pool.getQueue().offer(task, nanos, NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException("interrupted while waiting for room in the queue", e);
    }
  }

  /** Cancelled and stale tasks hold places that no worker may come to free. */
  private static boolean offerAfterPurge(Runnable task, ThreadPoolExecutor pool) {
    pool.purge();
    return pool.getQueue().offer(task);
  }

  private static boolean retry(Runnable task, ThreadPoolExecutor pool) {
    RETRYING.set(pool);
    try {
      pool.execute(task);
      return true;
    } catch (StillFull refused) {
      return false;
    } finally {
      RETRYING.remove();
    }
  }
}
