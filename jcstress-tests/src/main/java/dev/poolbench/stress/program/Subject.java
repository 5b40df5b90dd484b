package dev.poolbench.stress.program;

import java.util.Optional;

/** A queue or a pool for the length of one play, with the books that are kept on it. */
interface Subject {
  /** What is wrong if nothing moves again, such as a task that waits beside an idle worker. */
  Optional<String> unfinishedBusiness();

  /** Takes one step towards the end, once the program's threads are done. False if at the end. */
  boolean windDown();

  /** Throws {@code AssertionError} unless the books balance. No other thread is running. */
  void audit();

  /** Frees what a failed play has left behind, as far as it can. */
  void abandon();

  static void require(boolean holds, String symptom) {
    if (!holds) {
      throw new AssertionError(symptom);
    }
  }
}
