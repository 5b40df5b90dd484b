package dev.poolbench.tune;

/**
 * One look at a pool.
 *
 * @param completed so far
 * @param lost rejected or expired so far
 * @param cpuIsFull known only while no task ends
 */
record Reading(long nanos, int busy, int queued, long completed, long lost, boolean cpuIsFull) {
  double secondsSince(Reading earlier) {
    return (nanos - earlier.nanos) / 1e9;
  }
}
