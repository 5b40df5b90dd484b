package dev.poolbench.testkit;

import org.jspecify.annotations.Nullable;

/** What a subclass of {@code ThreadPoolExecutor} would do in its three protected hooks. */
public interface Hooks {
  /** Does nothing. */
  Hooks NONE = new Hooks() {};

  default void beforeExecute(Thread thread, Runnable task) {}

  default void afterExecute(Runnable task, @Nullable Throwable failure) {}

  default void terminated() {}
}
