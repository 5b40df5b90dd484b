package dev.poolbench.pool.task;

import dev.poolbench.internal.Uncaught;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** How long a task may wait, and who is told when it has waited longer. */
public record Expiry(long limitNanos, Consumer<? super Runnable> listener) {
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
