package dev.poolbench.pool.timing;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.Uncaught;
import dev.poolbench.monitor.Durations;
import dev.poolbench.monitor.Timings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Gathers queue waits and run times from the workers, for all time and for a sliding window. */
public final class TimingRecorder {
  // Workers write to striped histograms, which a reader holds only to swap them. The window is a
  // row of slices. Whoever first comes after a slice has ended, worker or reader, empties the
  // stripes into it, so times land in the right slice however rarely anyone reads.

  private static final int SLICES = 6;
  private static final int SIGNIFICANT_DIGITS = 2;
  private static final long LONGEST_NANOS = HOURS.toNanos(24);
  private static final int STRIPES =
      Math.min(16, 2 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));

  private final Series waits = new Series();
  private final Series runs = new Series();
  private final ReentrantLock lock = new ReentrantLock();
  private final long sliceNanos;
  private volatile long sliceEndNanos;

  public TimingRecorder(Duration window, long nowNanos) {
    sliceNanos = Math.max(1, NANOSECONDS.convert(window) / SLICES);
    sliceEndNanos = nowNanos + sliceNanos;
  }

  public synchronized void addListeners(LongConsumer onWait, LongConsumer onRun) {
    waits.addListener(onWait);
    runs.addListener(onRun);
  }

  public void recordWait(long nanos, long nowNanos) {
    record(waits, nanos, nowNanos);
  }

  public void recordRun(long nanos, long nowNanos) {
    record(runs, nanos, nowNanos);
  }

  private void record(Series series, long nanos, long nowNanos) {
    // A worker never waits for a reader, who is ending the slice anyway.
    if (nowNanos - sliceEndNanos >= 0 && lock.tryLock()) {
      try {
        collect(nowNanos);
      } finally {
        lock.unlock();
      }
    }
    int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
    series.stripes.get(stripe).record(Math.max(0, Math.min(nanos, LONGEST_NANOS)));
    LongConsumer listener = series.listener;
    if (listener != null) {
      listener.accept(nanos);
    }
  }

  public Timings read(long nowNanos) {
    lock.lock();
    try {
      collect(nowNanos);
      return new Timings(
          new Durations(waits.total), new Durations(runs.total), waits.recent(), runs.recent());
    } finally {
      lock.unlock();
    }
  }

  private void collect(long nowNanos) {
    long end = sliceEndNanos;
    long ended = Math.max(0, Math.floorDiv(nowNanos - end, sliceNanos) + 1);
    waits.collect(ended);
    runs.collect(ended);
    sliceEndNanos = end + ended * sliceNanos;
  }

  private static Histogram newHistogram() {
    return new Histogram(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  }

  /** Not HdrHistogram's Recorder, whose reader sleeps and can swallow an interrupt. */
  private static final class Stripe {
    private Histogram current = newHistogram();

    synchronized void record(long nanos) {
      current.recordValue(nanos);
    }

    synchronized Histogram swap(Histogram empty) {
      Histogram filled = current;
      current = empty;
      return filled;
    }
  }

  /** All but the stripes and the listener are guarded by the lock. */
  private static final class Series {
    final Histogram total = newHistogram();
    final List<Stripe> stripes = Stream.generate(Stripe::new).limit(STRIPES).toList();
    private final Deque<Histogram> slices = new ArrayDeque<>(List.of(newHistogram()));
    private Histogram scratch = newHistogram();

    volatile @Nullable LongConsumer listener;

    void addListener(LongConsumer added) {
      LongConsumer guarded =
          nanos -> {
            try {
              added.accept(nanos);
            } catch (Throwable failure) {
              // Thrown on, it would cost the pool a task that it has yet to run.
              Uncaught.report(failure);
            }
          };
      LongConsumer earlier = listener;
      listener = earlier == null ? guarded : earlier.andThen(guarded);
    }

    void collect(long slicesEnded) {
      for (Stripe stripe : stripes) {
        scratch.reset();
        scratch = stripe.swap(scratch);
        total.add(scratch);
        slices.getLast().add(scratch);
      }
      for (long i = 0; i < Math.min(slicesEnded, SLICES); i++) {
        slices.addLast(newHistogram());
        if (slices.size() > SLICES) {
          slices.removeFirst();
        }
      }
    }

    Durations recent() {
      scratch.reset();
      slices.forEach(scratch::add);
      return new Durations(scratch);
    }
  }
}
