package dev.poolbench.tune;

import org.jspecify.annotations.Nullable;

/** Tells when tasks wait and none has ended for longer than chance explains. */
final class StallDetector {
  // All that it expects of the pool comes from the latest window. Each window replaces the one
  // before, even if no task ended in it, and a window justifies no wait much longer than itself.

  /** Patience is in seconds without a completion. */
  private static final double PATIENCE_IF_NO_TASK_ENDED = 0.1;

  private static final double LEAST_PATIENCE = 0.5;
  private static final double PATIENCE_IN_TASK_TIMES = 3;
  private static final double PATIENCE_IN_WINDOWS = 1.5;

  /** More workers would only put off the end of tasks that compute, the more so in a crowd. */
  private static final double PATIENCE_WITH_A_FULL_CPU = 0.25;

  private static final double MOST_PATIENCE_WITH_A_FULL_CPU = 10;

  /** A stall is certain sooner if this many tasks should have ended meanwhile. */
  private static final double MISSING_COMPLETIONS = 20;

  /** Or if this many have arrived beyond {@link #SURGE} times the usual number. */
  private static final double SURPLUS_ARRIVALS = 12;

  private static final double SURGE = 3;

  /** The last sample at which a task had ended, a worker was free or the size changed. */
  private PoolSample progress;

  private int samplesSinceProgress;
  private @Nullable SampleWindow latest;
  private boolean isCpuBound;

  StallDetector(PoolSample first) {
    progress = first;
  }

  void add(PoolSample now, int size) {
    samplesSinceProgress++;
    if (now.completed() > progress.completed() || now.busy() < size) {
      restart(now);
    } else if (backlog(now) > 0) {
      isCpuBound = now.states().cpuIsFull() && now.mostWorkersCompute();
    }
  }

  /** Whether the workers filled the CPU when tasks last waited and none ended. */
  boolean isCpuBound() {
    return isCpuBound;
  }

  void noteWindow(SampleWindow window) {
    latest = window;
  }

  void restart(PoolSample now) {
    progress = now;
    samplesSinceProgress = 0;
  }

  /** The tasks that are queued, or were lost since the last progress. */
  long backlog(PoolSample now) {
    return now.queued() + now.lost() - progress.lost();
  }

  /** Whether workers wait for results that may have to come from the queue. */
  boolean mayBeDeadlocked(PoolSample now) {
    return samplesSinceProgress > 0 && backlog(now) > 0 && now.states().awaiting() > 0;
  }

  boolean isStalled(PoolSample now) {
    // One sample is not enough: the whole JVM may have paused, and this thread woke first.
    if (samplesSinceProgress < 2 || backlog(now) == 0) {
      return false;
    }
    double seconds = now.secondsSince(progress);
    if (isCpuBound) {
      double crowd = now.states().computingPerProcessor();
      double slowed = PATIENCE_WITH_A_FULL_CPU * crowd * crowd;
      return seconds >= Math.max(patience(), Math.min(MOST_PATIENCE_WITH_A_FULL_CPU, slowed));
    }
    return seconds >= patience() || arrivalsSurged(now, seconds) || completionsStopped(seconds);
  }

  /** The seconds without a completion that are a stall, whatever else is known. */
  private double patience() {
    if (latest == null || latest.tasks() == 0) {
      return PATIENCE_IF_NO_TASK_ENDED;
    }
    return Math.max(
        LEAST_PATIENCE,
        Math.min(
            PATIENCE_IN_TASK_TIMES * latest.taskSeconds(), PATIENCE_IN_WINDOWS * latest.seconds()));
  }

  private boolean arrivalsSurged(PoolSample now, double seconds) {
    double usual = latest == null ? 0 : Math.max(0, latest.arrivalRate()) * seconds;
    return now.arrivalsSince(progress) >= SURPLUS_ARRIVALS + SURGE * usual;
  }

  /** Tasks of equal length end in waves, so a gap of less than one task time means nothing. */
  private boolean completionsStopped(double seconds) {
    return latest != null
        && seconds > latest.taskSeconds()
        && latest.rate() * seconds >= MISSING_COMPLETIONS;
  }
}
