package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.LoadResult;
import org.HdrHistogram.Histogram;

/**
 * How one group of tasks fares under one load, by estimate or by measurement. Latency runs from
 * intended arrival to end, for tasks that ran.
 *
 * @param goodput tasks completed a second
 * @param rejected as a share of the arrivals
 * @param missed the share that was rejected, or ended later than the target
 */
public record Performance(
    long p50Nanos, long p99Nanos, double goodput, double rejected, double missed) {
  /** The share that normal load may have rejected. */
  static final double RARELY_REJECTED = 0.001;

  static Performance of(Histogram latency, long rejected, double goodput, TaskGroup group) {
    double arrivals = (double) Math.max(1, latency.getTotalCount() + rejected);
    long inTime =
        latency.getMaxValue() <= group.targetNanos()
            ? latency.getTotalCount()
            : latency.getCountBetweenValues(
                0, latency.lowestEquivalentValue(group.targetNanos()) - 1);
    return new Performance(
        latency.getValueAtPercentile(50),
        latency.getValueAtPercentile(99),
        goodput,
        rejected / arrivals,
        (latency.getTotalCount() - inTime + rejected) / arrivals);
  }

  public static Performance of(LoadResult result, TaskGroup group) {
    // Nothing can complete in the first task time.
    double seconds = Math.max(result.seconds() / 2, result.seconds() - group.meanNanos() / 1e9);
    return of(result.total(), result.refused(), result.completedInTime() / seconds, group);
  }

  public boolean meetsTarget() {
    return missed <= 0.01;
  }
}
