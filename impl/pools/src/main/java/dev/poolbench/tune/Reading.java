package dev.poolbench.tune;

/**
 * One look at a pool.
 *
 * @param completed so far
 * @param lost rejected or expired so far
 */
record Reading(long nanos, int busy, int queued, long completed, long lost) {
  double secondsSince(Reading earlier) {
    return (nanos - earlier.nanos) / 1e9;
  }
}
