package dev.poolbench.sizer.search;

/**
 * The tasks that share a target, with the figures that follow from them alone.
 *
 * @param kind empty if the target names none
 * @param rate tasks a second
 * @param ownP99Nanos of their times, without any wait
 */
public record TaskGroup(
    String kind,
    long targetNanos,
    double rate,
    double meanNanos,
    double meanCpuNanos,
    long ownP99Nanos) {
  /** The share of the allowed wait that a plan may use. The rest is a margin for noise. */
  private static final double USABLE_SLACK = 0.8;

  long usableWaitNanos() {
    return Math.round(USABLE_SLACK * (targetNanos - ownP99Nanos));
  }

  /** The p99 that a pool must keep to. */
  long goalNanos() {
    return ownP99Nanos + usableWaitNanos();
  }

  /** How many tasks are under way on average. */
  double busyWorkers() {
    return rate * meanNanos / 1e9;
  }

  double busyCores() {
    return rate * meanCpuNanos / 1e9;
  }
}
