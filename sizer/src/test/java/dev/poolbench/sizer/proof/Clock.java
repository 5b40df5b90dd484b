package dev.poolbench.sizer.proof;

import java.util.concurrent.locks.LockSupport;

/** Sleeps that are not rounded to whole milliseconds, as those of Java 17's threads are. */
final class Clock {
  private Clock() {}

  static void sleep(double millis) {
    sleepUntil(System.nanoTime() + (long) (millis * 1e6));
  }

  static void sleepUntil(long nanoTime) {
    for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
      if (Thread.currentThread().isInterrupted()) {
        return;
      }
      LockSupport.parkNanos(left);
    }
  }
}
