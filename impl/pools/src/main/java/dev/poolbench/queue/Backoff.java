package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;
import java.util.concurrent.locks.LockSupport;

/**
 * How a thread keeps out of another's way. Two threads that take turns on a cache line are together
 * slower than one alone, so the loser of a CAS on a slot lets the winner have a run.
 */
final class Backoff {
  /** With one CPU, nobody else can run while we spin. */
  static final boolean MULTIPLE_CPUS = Runtime.getRuntime().availableProcessors() > 1;

  /** The operating system adds its timer's slack, which on Linux is 50 µs. */
  static final long NAP_NANOS = 20_000;

  /** About a microsecond, since workers with real tasks collide once, by chance. */
  private static final int FIRST_PAUSES = 64;

  /** Some twenty microseconds. Losing again means that the winner comes back at once. */
  private static final int LATER_PAUSES = 1024;

  /** A few hundred microseconds in all. */
  private static final int MOST_LOOKS = 64;

  private Backoff() {}

  static void afterLoss(int losses) {
    if (MULTIPLE_CPUS) {
      pause(losses == 1 ? FIRST_PAUSES : LATER_PAUSES);
    }
  }

  /**
   * Waits while the head keeps moving, which it does in steps of so many items. If a step takes
   * longer than a look, the items are long enough for two workers to share.
   */
  static void whileTheWinnerIsFast(PaddedLong head, int step) {
    long seen = head.get();
    for (int look = 0; MULTIPLE_CPUS && look < MOST_LOOKS; look++) {
      pause(look == 0 ? FIRST_PAUSES : 2 * FIRST_PAUSES);
      long now = head.get();
      if (now - seen < step / 2) {
        return;
      }
      seen = now;
    }
  }

  static void nap() {
    LockSupport.parkNanos(NAP_NANOS);
  }

  static void pause(int times) {
    for (int i = 0; i < times; i++) {
      Thread.onSpinWait();
    }
  }
}
