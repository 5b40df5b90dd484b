package dev.poolbench.tune;

/**
 * A pool's figures at one moment.
 *
 * @param completed so far
 * @param lost rejected or expired so far
 */
record PoolSample(
    long nanos, int busy, int queued, long completed, long lost, WorkerStates states) {
  double secondsSince(PoolSample earlier) {
    return (nanos - earlier.nanos) / 1e9;
  }

  boolean mostWorkersCompute() {
    return 2 * states.computing() > busy;
  }

  long arrivalsSince(PoolSample earlier) {
    return completed + lost + queued - (earlier.completed + earlier.lost + earlier.queued);
  }
}
