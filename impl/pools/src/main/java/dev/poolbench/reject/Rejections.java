package dev.poolbench.reject;

import dev.poolbench.internal.DropLog;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/**
 * Rejection policies for any {@link ThreadPoolExecutor}, the JDK's included. Unlike the JDK's own,
 * none loses a task silently or leaves hanging a future that it can know of.
 *
 * <p>A dropped task that is a {@code Future} is cancelled. The tasks of {@code CompletableFuture},
 * {@code ExecutorCompletionService} and {@code invokeAny} hide the future that their caller waits
 * for, and the wrappers of Guava and Micrometer may. They are never dropped: their submitter gets a
 * {@link RejectedExecutionException}.
 *
 * <p>A future inside any other {@code Runnable}, such as a lambda or another library's wrapper,
 * cannot be known, and hangs if that task is dropped. End it in the listener, or choose a policy
 * that drops nothing.
 */
public final class Rejections {
  private Rejections() {}

  /**
   * Runs the task on the submitter's thread. After shutdown, throws {@link
   * RejectedExecutionException}.
   */
  public static RejectedExecutionHandler callerRuns() {
    return RejectionPolicy.CALLER_RUNS.handler(null);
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
    return RejectionPolicy.DISCARD.handler(null, listener);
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
    return RejectionPolicy.DISCARD_OLDEST.handler(null, listener);
  }

  /**
   * Makes the submitter wait for room in the queue. Throws {@link RejectedExecutionException} if
   * the time runs out, the pool is shut down, or the submitter is interrupted, whose flag is then
   * kept.
   *
   * @throws IllegalArgumentException if the time is negative
   */
  public static RejectedExecutionHandler block(Duration longest) {
    return RejectionPolicy.BLOCK.handler(longest);
  }
}
