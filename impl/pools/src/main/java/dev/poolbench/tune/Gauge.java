package dev.poolbench.tune;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolbench.monitor.Snapshot;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads a pool, and says when to read it again. One thread at a time uses it. */
final class Gauge {
  static final long PERIOD_NANOS = MILLISECONDS.toNanos(10);

  /** For an idle pool; and for snapshots, which with timing copy histograms. */
  private static final long LONG_PERIOD_NANOS = MILLISECONDS.toNanos(100);

  private static final long IDLE_AFTER_NANOS = MILLISECONDS.toNanos(2000);

  private static final double FULL_SHARE = 0.75;

  private final ThreadPool pool;
  private long snapshotAt = System.nanoTime() - LONG_PERIOD_NANOS;
  private long workSeenAt = System.nanoTime();
  private long completed;
  private long completedAtTheSnapshot;
  private long lost;
  private boolean cpuIsFull;

  /** The process's CPU time and the clock, from when tasks stopped ending. */
  private @Nullable Duration cpuAtTheStall;

  private long stalledAt;

  Gauge(ThreadPool pool) {
    this.pool = pool;
  }

  Reading read() {
    if (System.nanoTime() - snapshotAt >= LONG_PERIOD_NANOS) {
      Snapshot snapshot = pool.snapshot();
      lost = snapshot.rejected() + snapshot.expired();
      watchTheCpu(snapshot);
      snapshotAt = System.nanoTime();
    }
    Reading now =
        new Reading(
            System.nanoTime(),
            pool.getActiveCount(),
            pool.getQueue().size(),
            pool.getCompletedTaskCount(),
            lost,
            cpuIsFull);
    if (now.busy() > 0 || now.completed() != completed) {
      workSeenAt = now.nanos();
    }
    completed = now.completed();
    return now;
  }

  private void watchTheCpu(Snapshot snapshot) {
    boolean stalled = snapshot.active() > 0 && snapshot.completed() == completedAtTheSnapshot;
    completedAtTheSnapshot = snapshot.completed();
    Duration used = stalled ? ProcessHandle.current().info().totalCpuDuration().orElse(null) : null;
    if (used == null || cpuAtTheStall == null) {
      cpuAtTheStall = used;
      stalledAt = System.nanoTime();
      cpuIsFull = false;
    } else {
      double cores = (double) used.minus(cpuAtTheStall).toNanos() / (System.nanoTime() - stalledAt);
      cpuIsFull = cores > FULL_SHARE * Runtime.getRuntime().availableProcessors();
    }
  }

  long nanosToNextReading() {
    return System.nanoTime() - workSeenAt > IDLE_AFTER_NANOS ? LONG_PERIOD_NANOS : PERIOD_NANOS;
  }
}
