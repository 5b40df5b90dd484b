package dev.poolbench.tune;

import java.time.Instant;

/**
 * What {@link AutoSize} did to a pool's size, and why.
 *
 * @param time when it was made, by the system clock
 * @param evidence the figures behind it, in words for people
 */
public record Decision(Instant time, int from, int to, Reason reason, String evidence) {
  /** More may be added. */
  public enum Reason {
    /** The pool's core size was brought within the bounds, and made its maximum too. */
    STARTED,
    /** Tasks waited for a worker, or were turned away. */
    TASKS_WAIT,
    /** Tasks waited, and none had ended for a long time. */
    STALLED,
    /** Fewer workers are tried for a moment, to see whether tasks get faster. */
    PROBING,
    /** Fewer workers made tasks faster, so something other than the workers limits the pool. */
    LIMIT_FOUND,
    /** Fewer workers made tasks no faster, so the size is restored. */
    NO_LIMIT,
    /** Workers have been idle. */
    LOAD_FELL,
    /** Somebody else set the sizes, which ends the self-sizing. */
    RESIZED_BY_HAND
  }

  @Override
  public String toString() {
    return from + " to " + to + " workers, " + reason + " at " + time + ": " + evidence;
  }
}
