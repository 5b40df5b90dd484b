package dev.poolbench.bench;

import java.util.concurrent.CountDownLatch;

/** A task that says it has started, and keeps its worker until it is released. */
record Blocking(CountDownLatch started, CountDownLatch released) implements Runnable {
  @Override
  public void run() {
    started.countDown();
    try {
      released.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
