package dev.poolbench.sizer.search;

/**
 * The limits on throughput that more workers cannot lift.
 *
 * @param tasksPerSecond infinite unless real tasks have shown a limit
 */
public record ThroughputLimit(int cores, double tasksPerSecond) {
  public static ThroughputLimit ofCores(int cores) {
    return new ThroughputLimit(cores, Double.POSITIVE_INFINITY);
  }
}
