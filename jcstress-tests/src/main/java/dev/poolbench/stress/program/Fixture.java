package dev.poolbench.stress.program;

import java.util.Optional;

/** The queue or pool of one run, with a record of what went in and came out. */
interface Fixture {
  /** What is wrong if nothing moves again, such as a task that waits beside an idle worker. */
  Optional<String> findStall();

  /** Takes one step towards the end, once the program's threads are done. False if at the end. */
  boolean stepTowardsEnd();

  /** Throws {@code AssertionError} unless the record is consistent. No other thread is running. */
  void verify();

  /** Frees what a failed run has left behind, as far as it can. */
  void abandon();

  static void require(boolean holds, String symptom) {
    if (!holds) {
      throw new AssertionError(symptom);
    }
  }
}
