package dev.poolbench.sizer.task;

import dev.poolbench.sizer.load.PoolRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A user's request under the watchdog. A rejection loses it, and any other failure ends the run.
 */
record UsersRequest(Function<Executor, ?> code, Watchdog watchdog) implements PoolRequest {
  private static final String WHAT = "--task: a request";

  @Override
  public CompletionStage<?> start(Executor pool) {
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Executor watched =
        task -> pool.execute(() -> watchdog.runTask(Executors.callable(orLost(task, ended))));
    watchdog.call(WHAT, Executors.callable(orLost(() -> begin(watched, ended), ended), true));
    return ended;
  }

  private void begin(Executor pool, CompletableFuture<Boolean> ended) {
    Object result = code.apply(pool);
    if (!(result instanceof CompletionStage<?> stage)) {
      throw watchdog.failed(
          WHAT + " returned " + UsersTasks.describe(result) + ", which is not a CompletionStage");
    }
    stage.whenComplete((value, failure) -> end(ended, failure));
  }

  private void end(CompletableFuture<Boolean> ended, @Nullable Throwable failure) {
    if (failure == null) {
      ended.complete(true);
    } else {
      ended.completeExceptionally(isRejection(failure) ? failure : watchdog.threw(WHAT, failure));
    }
  }

  private static Runnable orLost(Runnable step, CompletableFuture<Boolean> ended) {
    return () -> {
      try {
        step.run();
      } catch (RuntimeException e) {
        if (!isRejection(e)) {
          throw e;
        }
        ended.completeExceptionally(e);
      }
    };
  }

  private static boolean isRejection(Throwable failure) {
    return Watchdog.causesOf(failure).stream()
        .anyMatch(RejectedExecutionException.class::isInstance);
  }
}
