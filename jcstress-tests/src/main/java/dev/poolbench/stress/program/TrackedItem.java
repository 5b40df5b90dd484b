package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;

/** What a program puts in a queue, and what became of it. */
final class TrackedItem implements Comparable<TrackedItem>, Runnable, Serializable {
  private static final long serialVersionUID = 1;

  enum Admission {
    REFUSED,
    ACCEPTED,
    /** Part of a bulk operation that failed half-way. */
    UNKNOWN
  }

  final int number;
  private final AtomicInteger claims = new AtomicInteger();

  // Read only by the verify, after every thread is done.
  Admission admission = Admission.REFUSED;
  boolean seen;

  /** Removed by an operation that does not tell whether another thread got there first. */
  boolean removedUnconfirmed;

  TrackedItem(int number) {
    this.number = number;
  }

  void claim() {
    require(claims.incrementAndGet() == 1, "an item left the queue twice");
  }

  /**
   * @param leftOver whether it was still in the queue at the end
   * @param cleared whether any item may have been thrown away unseen
   */
  void verify(boolean leftOver, boolean cleared) {
    boolean left = claims.get() > 0;
    require(admission != Admission.REFUSED || !(left || seen), "a refused item was in the queue");
    require(
        admission != Admission.ACCEPTED || left || removedUnconfirmed || cleared,
        "an item was lost");
    require(!(removedUnconfirmed && leftOver), "a removed item is still in the queue");
  }

  /** For queues that hold only tasks. */
  @Override
  public void run() {}

  /** For priority queues. */
  @Override
  public int compareTo(TrackedItem other) {
    return Integer.compare(number, other.number);
  }
}
