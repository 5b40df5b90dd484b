package dev.poolbench.tune;

/** Samples and windows with chosen figures. */
final class Samples {
  private Samples() {}

  static PoolSample at(double seconds, int busy, int queued, long completed, long lost) {
    return at(seconds, busy, queued, completed, lost, WorkerStates.UNKNOWN);
  }

  static PoolSample at(
      double seconds, int busy, int queued, long completed, long lost, WorkerStates states) {
    return new PoolSample(Math.round(seconds * 1e9), busy, queued, completed, lost, states);
  }

  /** A window in which the busy workers and the queue never change. */
  static SampleWindow steady(int size, double from, double to, int busy, int queued, long tasks) {
    return SampleWindow.after(at(from, busy, queued, 1000, 7), size)
        .and(at(to, busy, queued, 1000 + tasks, 7));
  }
}
