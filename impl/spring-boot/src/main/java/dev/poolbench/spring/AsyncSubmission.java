package dev.poolbench.spring;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * One call on its way through Spring to a pool, on the caller's thread.
 *
 * <p>A pool cancels a dropped task that is a future, and logs any other. Spring's tasks mislead it:
 * a {@code void} call comes as a future that nobody holds, and a {@code CompletableFuture} comes as
 * a task that hides it. This class gives the pool a task that matches what the caller holds.
 */
final class AsyncSubmission {
  private static final ThreadLocal<@Nullable AsyncSubmission> CURRENT = new ThreadLocal<>();

  private final boolean callerGetsFuture;
  private @Nullable FutureCall queued;

  /** Spring's step that hands a call to an executor, and returns what the caller gets. */
  interface Handover<T extends @Nullable Object, X extends Throwable> {
    T run() throws X;
  }

  private AsyncSubmission(boolean callerGetsFuture) {
    this.callerGetsFuture = callerGetsFuture;
  }

  static <T extends @Nullable Object, X extends Throwable> T around(
      Class<?> returnType, Handover<T, X> handover) throws X {
    AsyncSubmission submission = new AsyncSubmission(Future.class.isAssignableFrom(returnType));
    CURRENT.set(submission);
    try {
      T result = handover.run();
      if (submission.queued != null && result instanceof Future<?> future) {
        submission.queued.cancelWith(future);
      }
      return result;
    } finally {
      end();
    }
  }

  /** Makes later tasks of this thread belong to no call. */
  static void end() {
    CURRENT.remove();
  }

  /** Returns what a pool is to queue in this task's place. */
  static Runnable adopt(Runnable task) {
    AsyncSubmission submission = CURRENT.get();
    if (submission == null) {
      return task;
    }
    end();
    if (!submission.callerGetsFuture) {
      return task instanceof FutureTask ? new VoidCall(task) : task;
    }
    if (task instanceof CompletableFuture.AsynchronousCompletionTask) {
      submission.queued = new FutureCall(task);
      return submission.queued;
    }
    return task;
  }

  private record VoidCall(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  /**
   * The pool may cancel this task before Spring has returned the caller's future. Each side writes
   * its own volatile state and then reads the other's, so at least one passes the cancellation on.
   */
  private static final class FutureCall extends FutureTask<Boolean> {
    private volatile @Nullable Future<?> callers;

    FutureCall(Runnable task) {
      super(task, true);
    }

    void cancelWith(Future<?> future) {
      callers = future;
      done();
    }

    @Override
    protected void done() {
      Future<?> future = callers;
      if (future != null && isCancelled()) {
        future.cancel(false);
      }
    }
  }
}
