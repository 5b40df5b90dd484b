package dev.poolbench.pool.control;

/** A pool's life, in order. A pool may skip SHUTDOWN or STOP, but never goes back. */
public enum RunState {
  /** Accepts tasks and runs them. */
  RUNNING,
  /** After {@code shutdown}: refuses new tasks and finishes the queue. */
  SHUTDOWN,
  /** After {@code shutdownNow}: refuses new tasks, leaves the queue and interrupts running ones. */
  STOP,
  /** No worker is left and none can be added; {@code terminated()} is running. */
  TIDYING,
  /** {@code terminated()} has returned. */
  TERMINATED;

  private static final RunState[] BY_ORDINAL = values();

  static RunState of(int ordinal) {
    return BY_ORDINAL[ordinal];
  }

  public boolean isBefore(RunState other) {
    return compareTo(other) < 0;
  }

  public boolean isAfter(RunState other) {
    return compareTo(other) > 0;
  }
}
