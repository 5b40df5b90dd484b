package dev.poolbench.sizer.load;

import java.util.concurrent.locks.LockSupport;

/** Parks where it can, since on two cores a spinning generator takes half the machine. */
final class SystemTicker implements Ticker {
  /** Linux lets a timer fire up to 50 µs late, and it usually does. */
  private static final long OVERSLEEP_NANOS = 60_000;

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public void waitUntil(long due) {
    for (long gap = due - nanos(); gap > 0; gap = due - nanos()) {
      if (gap > OVERSLEEP_NANOS) {
        LockSupport.parkNanos(gap - OVERSLEEP_NANOS);
      } else {
        Thread.onSpinWait();
      }
    }
  }
}
