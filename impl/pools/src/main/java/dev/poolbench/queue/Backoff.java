package dev.poolbench.queue;

/**
 * What the loser of a CAS on a slot does before it tries again. Two threads that take turns on a
 * cache line are together slower than one alone, so the loser lets the winner have a run.
 */
final class Backoff {
  /** With one CPU, nobody else can run while we spin. */
  static final boolean MULTIPLE_CPUS = Runtime.getRuntime().availableProcessors() > 1;

  /** About a microsecond, since workers with real tasks collide once, by chance. */
  private static final int FIRST_PAUSES = 64;

  /** Some twenty microseconds. Losing again means that the winner comes back at once. */
  private static final int LATER_PAUSES = 1024;

  private Backoff() {}

  static void afterLoss(int losses) {
    if (MULTIPLE_CPUS) {
      pause(losses == 1 ? FIRST_PAUSES : LATER_PAUSES);
    }
  }

  static void pause(int times) {
    for (int i = 0; i < times; i++) {
      Thread.onSpinWait();
    }
  }
}
