package dev.poolbench.monitor;

import java.util.List;
import java.util.Optional;

/**
 * News of a pool.
 *
 * @param recovered false when the value has reached the threshold, and true when it is below again
 * @param snapshot the figures that the value came from
 * @param task the one that is stuck; empty for other kinds
 * @param stack where its thread was just afterwards, innermost frame first; empty for other kinds
 */
public record Alert(
    Kind kind,
    boolean recovered,
    double value,
    double threshold,
    Snapshot snapshot,
    Optional<RunningTask> task,
    List<StackTraceElement> stack) {
  /** What is measured. */
  public enum Kind {
    /** The queue's depth as a share of its capacity. */
    QUEUE_USE,
    /** Active workers as a share of the maximum size. */
    BUSY_SHARE,
    /** Tasks rejected since the last check. */
    REJECTIONS,
    /**
     * The recent p99 of queue wait or, if longer, the time for which no waiting task has started;
     * in milliseconds.
     */
    SLOW_WAITS,
    /** The age of a running task, in milliseconds. It has no recovery. */
    STUCK
  }
}
