package dev.poolbench.load;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Submits tasks on a schedule that nothing can move. Latency is measured from the intended time, so
 * a stall is charged to every task that should have arrived during it. One thread drives it.
 */
public final class OpenLoop {
  private static final int SIGNIFICANT_DIGITS = 2;
  private static final long LONGEST_NANOS = HOURS.toNanos(1);

  private final Executor executor;
  private final Arrivals arrivals;
  private final Function<RandomGenerator, Work> workload;
  private final RandomGenerator random;
  private final Ticker ticker;

  private final Recorder queueWait = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Recorder total = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Recorder service = new Recorder(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final Histogram lag = new Histogram(LONGEST_NANOS, SIGNIFICANT_DIGITS);
  private final AtomicLong completed = new AtomicLong();

  private final long start;
  private long nextDue;
  private long sent;
  private long refused;
  private long callerRan;

  /** The schedule starts now, and follows from the seed alone. */
  public OpenLoop(
      Executor executor,
      Arrivals arrivals,
      Function<RandomGenerator, Work> workload,
      long seed,
      Ticker ticker) {
    this.executor = executor;
    this.arrivals = arrivals;
    this.workload = workload;
    this.random = new SplittableRandom(seed);
    this.ticker = ticker;
    start = ticker.nanos();
    nextDue = start + arrivals.gapNanos(0, random);
  }

  public long completed() {
    return completed.get();
  }

  public void sendNext() {
    Request request = new Request(nextDue, workload.apply(random));
    ticker.waitUntil(nextDue);
    lag.recordValue(ticker.nanos() - nextDue);
    nextDue += arrivals.gapNanos(++sent, random);
    try {
      executor.execute(request);
    } catch (RejectedExecutionException e) {
      refused++;
    }
  }

  /** Follows the schedule until this long after its start. */
  public OpenLoop sendFor(Duration time) {
    long end = start + time.toNanos();
    while (nextDue - end < 0 && ticker.nanos() - end < 0) {
      sendNext();
    }
    ticker.waitUntil(end);
    return this;
  }

  /**
   * Ends the stretch now. Tasks that were due or under way are seen through, since the slowest
   * would otherwise be the ones left out.
   *
   * @throws IllegalStateException if the pool goes this long without finishing a task that it
   *     accepted
   */
  public LoadResult finish(Duration patience) {
    long end = ticker.nanos();
    long sentInTime = sent;
    long completedInTime = completed();
    while (nextDue - end < 0) {
      sendNext();
    }
    awaitAccepted(patience);
    return new LoadResult(
        queueWait.getIntervalHistogram(),
        total.getIntervalHistogram(),
        service.getIntervalHistogram(),
        lag,
        (end - start) / 1e9,
        sent,
        sentInTime,
        completedInTime,
        refused,
        callerRan);
  }

  private void awaitAccepted(Duration patience) {
    long seen = completed();
    long seenAt = ticker.nanos();
    while (seen + refused < sent && ticker.nanos() - seenAt < patience.toNanos()) {
      ticker.waitUntil(ticker.nanos() + MILLISECONDS.toNanos(1));
      if (completed() > seen) {
        seen = completed();
        seenAt = ticker.nanos();
      }
    }
    if (seen + refused != sent) {
      throw new IllegalStateException(
          "%d tasks were submitted, but %d ran and %d were refused".formatted(sent, seen, refused));
    }
  }

  /** A policy reports a task's fate on the thread that submits, which is the generator's. */
  private final class Request implements RejectionAwareTask {
    private final long intended;
    private final Work work;

    Request(long intended, Work work) {
      this.intended = intended;
      this.work = work;
    }

    @Override
    public void run() {
      long began = ticker.nanos();
      work.perform(ticker);
      long ended = ticker.nanos();
      queueWait.recordValue(began - intended);
      total.recordValue(ended - intended);
      service.recordValue(ended - began);
      completed.incrementAndGet();
    }

    @Override
    public void callerRuns() {
      callerRan++;
    }

    @Override
    public void discarded() {
      refused++;
    }
  }
}
