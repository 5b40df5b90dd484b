package dev.poolbench.bench;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.openjdk.jmh.infra.Blackhole;

/** A task that is submitted many times over, and counts its runs down to zero. */
final class Burst implements Runnable {
  static final int SIZE = 4096;

  private final CountDownLatch pending = new CountDownLatch(SIZE);
  private final int work;

  Burst(int work) {
    this.work = work;
  }

  @Override
  public void run() {
    if (work > 0) {
      Blackhole.consumeCPU(work);
    }
    pending.countDown();
  }

  void runOn(Executor executor) throws InterruptedException {
    for (int i = 0; i < SIZE; i++) {
      executor.execute(this);
    }

    Contender.await(pending);
  }
}
