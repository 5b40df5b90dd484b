package dev.poolbench.stress;

import java.util.concurrent.ThreadLocalRandom;

/** Holds a broken pool inside the window of its fault, as a preemption might. */
public final class Window {
  private static final int MOST_NANOS = 40_000;

  private Window() {}

  /** Spins, and returns its argument, so that it fits into any expression. */
  public static <T> T widen(T value) {
    long end = System.nanoTime() + ThreadLocalRandom.current().nextInt(MOST_NANOS);
    while (System.nanoTime() < end) {
      Thread.onSpinWait();
    }
    return value;
  }
}
