package dev.poolbench.bench;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** Gives each worker of a pool a task that blocks until it is released. */
final class BlockedWorkers {
  private CountDownLatch released = new CountDownLatch(0);
  private CountDownLatch finished = new CountDownLatch(0);

  /** Returns once all have started. */
  void block(Executor pool, int workers) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(workers);
    released = new CountDownLatch(1);
    finished = new CountDownLatch(workers);
    Runnable blocking = new Blocking(started, released);
    Runnable task =
        () -> {
          blocking.run();
          finished.countDown();
        };
    for (int i = 0; i < workers; i++) {
      pool.execute(task);
    }
    MeasuredPool.await(started);
  }

  /** Returns once all have ended. */
  void release() throws InterruptedException {
    released.countDown();
    MeasuredPool.await(finished);
  }
}
