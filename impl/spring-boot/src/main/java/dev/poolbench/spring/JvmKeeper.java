package dev.poolbench.spring;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/**
 * Keeps the JVM alive while the pools have work, with one thread that is no daemon. The workers are
 * daemons, so that neither an idle one nor one that outlasts the shutdown keeps it alive.
 */
final class JvmKeeper implements AutoCloseable {
  // A submitter queues its task and then reads `renewed`. The thread clears `renewed` and then
  // looks at the pools. So either the submitter renews, or that look sees its task. `renewed` is
  // true only while the thread runs, or after close.
  private static final long LOOK_MILLIS = 200;

  private final BooleanSupplier poolsAreIdle;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean renewed;

  /** Guarded by this. */
  private boolean running;

  JvmKeeper(BooleanSupplier poolsAreIdle) {
    this.poolsAreIdle = poolsAreIdle;
  }

  void taskAccepted() {
    if (!renewed) {
      renew();
    }
  }

  private synchronized void renew() {
    if (!running && closed.getCount() > 0) {
      Thread thread =
          new Thread(null, this::keep, "poolbench-keep-alive", 0, /* inheritThreadLocals= */ false);
      thread.setDaemon(false);
      thread.setContextClassLoader(null);
      try {
        thread.start();
      } catch (OutOfMemoryError noThread) {
        // The task is queued, so its submitter must not be told otherwise. The next one retries.
        return;
      }
      running = true;
    }
    renewed = true;
  }

  private void keep() {
    while (takeRenewal()) {
      do {
        if (closesWithinALook()) {
          return;
        }
      } while (!poolsAreIdle.getAsBoolean());
    }
  }

  private synchronized boolean takeRenewal() {
    running = renewed;
    renewed = false;
    return running;
  }

  private boolean closesWithinALook() {
    try {
      return closed.await(LOOK_MILLIS, MILLISECONDS);
    } catch (InterruptedException notOurs) {
      return false;
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
