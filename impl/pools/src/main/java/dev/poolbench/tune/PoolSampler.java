package dev.poolbench.tune;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolbench.monitor.Snapshot;
import dev.poolbench.pool.ThreadPool;

/** Reads a pool, and says when to read it again. One thread at a time uses it. */
final class PoolSampler {
  static final long PERIOD_NANOS = MILLISECONDS.toNanos(10);

  /** Short too, since a sudden load of nested tasks must not build up a backlog unseen. */
  static final long IDLE_PERIOD_NANOS = MILLISECONDS.toNanos(25);

  static final long IDLE_AFTER_NANOS = MILLISECONDS.toNanos(2000);

  /** A snapshot of a pool with timing copies histograms, so it is taken less often. */
  static final long SNAPSHOT_PERIOD_NANOS = MILLISECONDS.toNanos(100);

  private final ThreadPool pool;
  private final WorkerInspector inspector = new WorkerInspector();
  private long snapshotAt = System.nanoTime() - SNAPSHOT_PERIOD_NANOS;
  private long workSeenAt = System.nanoTime();
  private long completed;
  private long lost;
  private boolean isLosingTasks;

  PoolSampler(ThreadPool pool) {
    this.pool = pool;
  }

  PoolSample read() {
    long now = System.nanoTime();
    boolean snapshotIsDue = now - snapshotAt >= SNAPSHOT_PERIOD_NANOS;
    if (snapshotIsDue) {
      Snapshot snapshot = pool.snapshot();
      long lostBefore = lost;
      lost = snapshot.rejected() + snapshot.expired();
      isLosingTasks = lost > lostBefore;
      snapshotAt = now;
    }
    int busy = pool.getActiveCount();
    int queued = pool.getQueue().size();
    long completedBefore = completed;
    completed = pool.getCompletedTaskCount();
    if (busy > 0 || completed != completedBefore) {
      workSeenAt = now;
    }
    WorkerStates states = WorkerStates.UNKNOWN;
    if (completed == completedBefore && (queued > 0 || isLosingTasks)) {
      states = inspector.inspect(pool.running());
    } else if (snapshotIsDue && busy > 0) {
      states = inspector.awaitingOnly(pool.running());
    }
    return new PoolSample(now, busy, queued, completed, lost, states);
  }

  long nanosToNextSample() {
    return System.nanoTime() - workSeenAt > IDLE_AFTER_NANOS ? IDLE_PERIOD_NANOS : PERIOD_NANOS;
  }
}
