package dev.poolbench.sizer.load;

import java.util.concurrent.CompletionStage;

/** A task that ends only when the stage that it starts does, and is lost if that stage fails. */
public interface AsyncTask extends Runnable {
  CompletionStage<?> start();

  @Override
  default void run() {
    start().toCompletableFuture().join();
  }
}
