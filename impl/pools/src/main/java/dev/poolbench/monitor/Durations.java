package dev.poolbench.monitor;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/** An immutable distribution of times, accurate to 1%. Where it is empty, every time is zero. */
public final class Durations {
  private final Histogram nanos;

  /** Copies a histogram of nanoseconds. */
  public Durations(Histogram nanos) {
    this.nanos = nanos.copy();
  }

  public long count() {
    return nanos.getTotalCount();
  }

  /** Synchronized because a histogram iterates over itself with a shared iterator. */
  public synchronized Duration mean() {
    return Duration.ofNanos(Math.round(nanos.getMean()));
  }

  /** Returns the time that this percentage of tasks, from 0 to 100, did not exceed. */
  public Duration percentile(double percent) {
    return Duration.ofNanos(nanos.getValueAtPercentile(percent));
  }

  public Duration max() {
    return Duration.ofNanos(nanos.getMaxValue());
  }

  /** Returns a copy of the histogram, in nanoseconds. */
  public Histogram histogram() {
    return nanos.copy();
  }

  @Override
  public String toString() {
    return "count=%s p50=%s p99=%s max=%s"
        .formatted(count(), percentile(50), percentile(99), max());
  }
}
