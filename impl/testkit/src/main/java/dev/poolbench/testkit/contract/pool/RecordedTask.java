package dev.poolbench.testkit.contract.pool;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A task that records what happens to it, and waits until it is released or interrupted. */
final class RecordedTask implements Runnable {
  private final PoolTrial trial;
  private final CountDownLatch released = new CountDownLatch(1);
  private final AtomicInteger runs = new AtomicInteger();
  private volatile @Nullable Thread thread;
  private volatile boolean interrupted;
  private volatile boolean finished;

  RecordedTask(PoolTrial trial) {
    this.trial = trial;
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    runs.incrementAndGet();
    try {
      released.await();
      // An interrupt that comes with the release may not make await throw.
      interrupted = Thread.interrupted();
    } catch (InterruptedException e) {
      interrupted = true;
    }
    finished = true;
  }

  RecordedTask giveTo(Executor executor) {
    executor.execute(this);
    return this;
  }

  RecordedTask release() {
    released.countDown();
    return this;
  }

  RecordedTask awaitStart() {
    trial.await("the task starts", () -> runs() > 0);
    return this;
  }

  RecordedTask awaitFinish() {
    trial.await("the task runs to its end", () -> finished);
    return this;
  }

  int runs() {
    return runs.get();
  }

  boolean sawInterrupt() {
    return interrupted;
  }

  Thread thread() {
    return requireNonNull(thread, "the task has not run");
  }
}
