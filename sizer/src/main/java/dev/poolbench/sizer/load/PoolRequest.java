package dev.poolbench.sizer.load;

import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/**
 * Work that uses a pool as it likes. The thread that takes arrivals starts it, and it ends when its
 * stage does. It is lost if that stage fails.
 */
public interface PoolRequest extends Runnable {
  CompletionStage<?> start(Executor pool);

  @Override
  default void run() {
    start(task -> new Thread(task).start()).toCompletableFuture().join();
  }
}
