package dev.poolbench.reject;

import static java.util.Objects.requireNonNull;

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
    return new Named(
        RejectionPolicy.CALLER_RUNS.label(),
        (task, pool) -> {
          ExecuteChecks.requireRunning(pool);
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
    return new Named(RejectionPolicy.DISCARD.label(), (task, pool) -> dropper.dropOrRefuse(task));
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
        RejectionPolicy.DISCARD_OLDEST.label(),
        (task, pool) -> {
          if (!(dropper.displaceOldest(task, pool) && ExecuteChecks.staysQueued(task, pool))) {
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
    return new Named(RejectionPolicy.BLOCK.label() + ":" + longest, new Blocker(longest));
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
