package dev.poolbench.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;

/** Knows the tasks whose caller may wait on a future that cancelling the task would not end. */
public final class HiddenFutures {
  private HiddenFutures() {}

  public static boolean mayBeIn(Runnable task) {
    return task instanceof CompletableFuture.AsynchronousCompletionTask
        || task.getClass().getNestHost() == ExecutorCompletionService.class
        || (!(task instanceof Future) && isLibraryWrapper(task.getClass().getName()));
  }

  /** By name, since neither library is a dependency, and neither shows what it has wrapped. */
  private static boolean isLibraryWrapper(String className) {
    return className.startsWith("com.google.common.util.concurrent.")
        || className.startsWith("io.micrometer.");
  }
}
