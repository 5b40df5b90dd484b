package dev.poolbench.pool.task;

import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.internal.Uncaught;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Which tasks have waited too long to be worth running, and what becomes of them. */
public record Expiry(long limitNanos, Consumer<? super Runnable> listener) {
  /** For a task that a worker has just taken from the queue. */
  public boolean isStale(Runnable queued) {
    if (WrappedTask.nanosWaited(queued, System.nanoTime()) <= limitNanos) {
      return false;
    }
    // Only running it ends a hidden future. And a cancelled one has met its fate already.
    Runnable own = WrappedTask.unwrap(queued);
    return !HiddenFutures.mayBeIn(own) && !(own instanceof Future<?> future && future.isDone());
  }

  /** What the user's code throws must not cost an overloaded pool a worker for each task. */
  public void drop(Runnable own) {
    try {
      if (own instanceof SubmittedTask<?> future) {
        future.leftTheQueue();
      }
      if (own instanceof Future<?> future) {
        future.cancel(false);
      }
      listener.accept(own);
    } catch (Throwable failure) {
      Uncaught.report(failure);
    }
  }
}
