package dev.poolbench.sizer.load;

import org.HdrHistogram.Histogram;

/**
 * How a pool served one stretch of load. Times are nanoseconds, and cover every task that ran.
 *
 * @param queueWait from a task's intended arrival to its start
 * @param total from its intended arrival to its end
 * @param service from its start to its end; for a {@link PoolRequest}, the sum over its tasks
 * @param lag from its intended arrival until the generator came to submit it
 * @param sentInTime tasks submitted within the stretch; the rest of {@code due} were submitted late
 * @param completedInTime tasks that had ended when the stretch did
 * @param refused tasks that were rejected or discarded, or whose stage failed, and so have no
 *     latency
 */
public record LoadResult(
    Histogram queueWait,
    Histogram total,
    Histogram service,
    Histogram lag,
    double seconds,
    long due,
    long sentInTime,
    long completedInTime,
    long refused,
    long callerRan) {
  /** Whether the generator was late for much of the run, and not just stalled as it ended. */
  public boolean generatorFellBehind() {
    return due - sentInTime > 0.05 * due && lag.getValueAtPercentile(90) > 0.02 * seconds * 1e9;
  }

  /**
   * Whether the generator fell behind, or its own lag used half of the time that tasks may wait.
   */
  public boolean generatorLagged(long allowedWaitNanos) {
    return generatorFellBehind() || lag.getValueAtPercentile(99) > allowedWaitNanos / 2;
  }

  /** Tasks that ran, but ended after the stretch. */
  public long unfinished() {
    return due - refused - completedInTime;
  }
}
