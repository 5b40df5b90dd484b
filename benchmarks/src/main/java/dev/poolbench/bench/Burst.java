package dev.poolbench.bench;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.Blackhole;

/** A task that is submitted many times over, and counts its runs down to zero. */
public final class Burst implements Runnable {
  public static final int SIZE = 4096;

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

    MeasuredPool.await(pending);
  }

  /**
   * A latch cannot see a task run twice, so this untimed burst counts each task's runs, and closes
   * the pool.
   */
  static void checkFatesAndClose(MeasuredPool contender) throws InterruptedException {
    AtomicIntegerArray runs = new AtomicIntegerArray(SIZE);
    CountDownLatch pending = new CountDownLatch(SIZE);
    try (contender) {
      IntStream.range(0, SIZE)
          .forEach(
              task ->
                  contender
                      .executor()
                      .execute(
                          () -> {
                            if (runs.incrementAndGet(task) == 1) {
                              pending.countDown();
                            }
                          }));
      MeasuredPool.await(pending);
    }
    if (IntStream.range(0, SIZE).anyMatch(task -> runs.get(task) != 1)) {
      throw new IllegalStateException("a task ran more than once");
    }
  }
}
