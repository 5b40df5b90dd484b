package dev.poolbench.reject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/**
 * Rejection policies for any {@link ThreadPoolExecutor}, the JDK's included. Unlike the JDK's own,
 * none leaves a future hanging or loses a task silently.
 *
 * <p>A dropped task that is a {@code Future} is cancelled. The tasks of {@code CompletableFuture},
 * {@code ExecutorCompletionService} and {@code invokeAny} hide the future that their caller waits
 * for, so they are never dropped: their submitter gets a {@link RejectedExecutionException}.
 */
public final class Rejections {
  private Rejections() {}

  /**
   * Runs the task on the submitter's thread. After shutdown, throws {@link
   * RejectedExecutionException}.
   */
  public static RejectedExecutionHandler callerRuns() {
    return new Named(
        "caller-runs",
        (task, pool) -> {
          requireRunning(pool);
          task.run();
        });
  }

  /**
   * Drops the new task. Drops that cancel no future are logged: the first, the tenth, the hundredth
   * and so on.
   */
  public static RejectedExecutionHandler discard() {
    return discard(new DropLog());
  }

  /** Drops the new task, and passes it to a listener on the submitter's thread. */
  public static RejectedExecutionHandler discard(Consumer<? super Runnable> listener) {
    Dropper dropper = new Dropper(requireNonNull(listener));
    return new Named("discard", (task, pool) -> dropper.dropOrRefuse(task));
  }

  /**
   * Drops the task at the head of the queue to make room. If there is none that can be dropped, or
   * the pool has been shut down, drops the new task. Logs as {@link #discard()} does.
   */
  public static RejectedExecutionHandler discardOldest() {
    return discardOldest(new DropLog());
  }

  /**
   * As {@link #discardOldest()}, but passes each dropped task to a listener on the submitter's
   * thread.
   */
  public static RejectedExecutionHandler discardOldest(Consumer<? super Runnable> listener) {
    Dropper dropper = new Dropper(requireNonNull(listener));
    return new Named(
        "discard-oldest",
        (task, pool) -> {
          if (!(dropper.displaceOldest(task, pool) && staysQueued(task, pool))) {
            dropper.dropOrRefuse(task);
          }
        });
  }

  /**
   * Makes the submitter wait for room in the queue. Throws {@link RejectedExecutionException} if
   * the time runs out, the pool is shut down, or the submitter is interrupted, whose flag is then
   * kept.
   *
   * @throws IllegalArgumentException if the time is negative
   */
  public static RejectedExecutionHandler block(Duration longest) {
    if (longest.isNegative()) {
      throw new IllegalArgumentException("the time to block is negative: " + longest);
    }
    return new Named(
        "block:" + longest,
        (task, pool) -> {
          if (!awaitRoom(task, pool, longest)) {
            pool.execute(task);
          } else if (!staysQueued(task, pool)) {
            requireRunning(pool);
          }
        });
  }

  /**
   * True once the task is queued, or false if the pool has been given room for more workers
   * instead.
   */
  private static boolean awaitRoom(Runnable task, ThreadPoolExecutor pool, Duration longest) {
    int maxWhenFull = pool.getMaximumPoolSize();
    long start = System.nanoTime();
    long allowed = NANOSECONDS.convert(longest);
    // No pool signals a shutdown or a resize to those who wait on its queue, so the wait comes up
    // to look.
    long slice = MILLISECONDS.toNanos(50);
    long left = allowed;
    try {
      do {
        requireRunning(pool);
        if (pool.getQueue().offer(task, Math.min(left, slice), NANOSECONDS)) {
          return true;
        }
        if (pool.getMaximumPoolSize() > maxWhenFull) {
          return false;
        }
        left = allowed - (System.nanoTime() - start);
      } while (left > 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException("interrupted while waiting for room in the queue", e);
    }
    throw new RejectedExecutionException("no room in the queue within " + longest);
  }

  /**
   * Does what {@code execute} would have done after queueing a task. False if the pool has been
   * shut down and the task taken back.
   */
  private static boolean staysQueued(Runnable task, ThreadPoolExecutor pool) {
    // We queue, then look. A shutdown, a resize or a worker's exit that we miss comes later, and
    // sees
    // the task.
    if (pool.isShutdown()) {
      return !pool.remove(task);
    }
    // Only execute knows whether the task is owed a new worker.
    if (pool.getPoolSize() < pool.getMaximumPoolSize() && pool.remove(task)) {
      pool.execute(task);
    }
    return true;
  }

  private static void requireRunning(ThreadPoolExecutor pool) {
    if (pool.isShutdown()) {
      throw new RejectedExecutionException("the pool has been shut down");
    }
  }

  /** Shows in JMX and in logs under the policy's name. */
  private record Named(String name, RejectedExecutionHandler policy)
      implements RejectedExecutionHandler {
    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
      policy.rejectedExecution(task, pool);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
