package dev.poolbench.sizer.load;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * What becomes of one group's tasks. Any thread may call {@link #ran} or count a failure; the
 * generator does the rest.
 */
final class GroupRecorder {
  private static final int SIGNIFICANT_DIGITS = 2;
  private static final long LONGEST_NANOS = HOURS.toNanos(1);

  private final Recorder queueWait = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Recorder total = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Recorder service = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Histogram lag = new Histogram(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final AtomicLong completed = new AtomicLong();

  final AtomicLong failed = new AtomicLong();

  long refused;
  long callerRan;
  private long sentInTime;
  private long completedInTime;

  void sending(long lagNanos) {
    lag.recordValue(lagNanos);
  }

  void ran(long intended, long began, long ended) {
    ran(intended, began, ended, ended - began);
  }

  /** For a request, which may hold several workers at once, or none. */
  void ran(long intended, long began, long ended, long workerNanos) {
    queueWait.recordValue(began - intended);
    total.recordValue(ended - intended);
    service.recordValue(Math.min(workerNanos, LONGEST_NANOS));
    completed.incrementAndGet();
  }

  long sent() {
    return lag.getTotalCount();
  }

  long completed() {
    return completed.get();
  }

  /** Tasks that were submitted, and have neither been refused nor failed. */
  long accepted() {
    return sent() - refused - failed.get();
  }

  void timeIsUp() {
    sentInTime = sent();
    completedInTime = completed();
  }

  LoadResult result(double seconds) {
    return new LoadResult(
        queueWait.getIntervalHistogram(),
        total.getIntervalHistogram(),
        service.getIntervalHistogram(),
        lag,
        seconds,
        sent(),
        sentInTime,
        completedInTime,
        refused + failed.get(),
        callerRan);
  }
}
