package dev.poolbench.pool;

import dev.poolbench.internal.DropLog;
import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.internal.Uncaught;
import dev.poolbench.pool.task.WrappedTask;
import java.util.List;
import java.util.concurrent.Future;

/** Ends the waiting tasks of a stopped pool, when there is no caller to hand them to. */
final class AbandonedTasks {
  private AbandonedTasks() {}

  static void end(List<Runnable> unstarted) {
    DropLog log = new DropLog();
    // Cancelling comes first, since a task that must run may wait for one of the others.
    for (Runnable queued : unstarted) {
      Runnable own = WrappedTask.unwrap(queued);
      if (!HiddenFutures.mayBeIn(own)) {
        reportingFailure(() -> drop(own, log));
      }
    }
    for (Runnable queued : unstarted) {
      if (HiddenFutures.mayBeIn(WrappedTask.unwrap(queued))) {
        Thread.currentThread().interrupt();
        reportingFailure(queued);
      }
    }
  }

  private static void drop(Runnable own, DropLog log) {
    if (own instanceof Future<?> future) {
      future.cancel(false);
    }
    log.accept(own);
  }

  private static void reportingFailure(Runnable step) {
    try {
      step.run();
    } catch (Throwable failure) {
      Uncaught.report(failure);
    }
  }
}
