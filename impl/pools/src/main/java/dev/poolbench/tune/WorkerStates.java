package dev.poolbench.tune;

/**
 * What the busy workers are doing, as far as their threads show it.
 *
 * @param awaiting those that wait for a future or a latch, and so perhaps for a queued task
 * @param computing those that run or are ready to; counted only while no task ends
 * @param processors that the JVM may use, which is a container's quota rounded up
 */
record WorkerStates(int awaiting, int computing, int processors) {
  static final WorkerStates UNKNOWN = new WorkerStates(0, 0, 1);

  /** A worker that a quota throttles still counts as computing, so this holds under any quota. */
  boolean cpuIsFull() {
    return computing >= processors;
  }

  double computingPerProcessor() {
    return (double) computing / processors;
  }
}
