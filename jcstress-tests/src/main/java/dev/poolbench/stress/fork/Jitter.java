package dev.poolbench.stress.fork;

import java.util.concurrent.ThreadLocalRandom;

/** Shifts one actor against the other, so that samples meet at every point of a long operation. */
public final class Jitter {
  private Jitter() {}

  /** Spins for up to a few microseconds, and most often for very little. */
  public static void pause() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    for (int spins = random.nextInt(1 << random.nextInt(8)); spins > 0; spins--) {
      Thread.onSpinWait();
    }
  }
}
