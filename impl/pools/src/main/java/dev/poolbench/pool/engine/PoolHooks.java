package dev.poolbench.pool.engine;

import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The methods of a pool that its engine calls, and that a subclass may have overridden. */
public interface PoolHooks {
  ThreadFactory threadFactory();

  void beforeExecute(Thread thread, Runnable task);

  void afterExecute(Runnable task, @Nullable Throwable failure);

  void terminated();
}
