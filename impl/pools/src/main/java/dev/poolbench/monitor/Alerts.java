package dev.poolbench.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.Daemons;
import dev.poolbench.internal.Uncaught;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls back when a pool crosses a threshold, and again when it recovers. A daemon thread of its
 * own takes the snapshots and makes the calls, so a callback that is slow delays only later alerts.
 * What a callback throws goes to that thread's uncaught exception handler, and alerts go on.
 */
public final class Alerts {
  private final ManagedPool pool;
  private final Map<Alert.Kind, Double> thresholds = new EnumMap<>(Alert.Kind.class);
  private @Nullable Duration stuckAfter;
  private Duration period = Duration.ofSeconds(1);
  private Duration coolDown = Duration.ofMinutes(1);

  /** Running alerts. They end when this is closed or the pool terminates. */
  public interface Watch extends AutoCloseable {
    @Override
    void close();
  }

  private Alerts(ManagedPool pool) {
    this.pool = requireNonNull(pool);
  }

  /** Begins to describe alerts, which check every second with a cool-down of a minute. */
  public static Alerts on(ManagedPool pool) {
    return new Alerts(pool);
  }

  /** Alerts when a bounded queue is at least this full, from above 0 to 1. */
  public Alerts queueUse(double share) {
    int capacity = pool.settings().queueCapacity();
    require(
        capacity > 0 && capacity < Integer.MAX_VALUE, "queue use needs a queue with a capacity");
    return share(Alert.Kind.QUEUE_USE, share);
  }

  /** Alerts when at least this share of the maximum size is busy, from above 0 to 1. */
  public Alerts busyShare(double share) {
    return share(Alert.Kind.BUSY_SHARE, share);
  }

  /** Alerts when at least this many tasks are rejected between two checks. */
  public Alerts rejections(int count) {
    require(count > 0, "the number of rejections must be positive, not " + count);
    thresholds.put(Alert.Kind.REJECTIONS, (double) count);
    return this;
  }

  /**
   * Alerts when the recent p99 of queue wait is at least this long. The pool must have timing on.
   */
  public Alerts slowWaits(Duration p99) {
    require(
        pool.snapshot().timings().isPresent(), "slow waits need a pool that was built with timing");
    thresholds.put(Alert.Kind.SLOW_WAITS, NANOSECONDS.convert(positive(p99)) / 1e6);
    return this;
  }

  /**
   * Alerts once for each task that has run this long, whatever the cool-down, with its stack.
   * Without timing, that may come up to two periods late.
   */
  public Alerts stuck(Duration age) {
    stuckAfter = positive(age);
    return this;
  }

  /** Sets the time between checks. */
  public Alerts every(Duration time) {
    period = positive(time);
    return this;
  }

  /** Sets the least time between two alerts of one kind. Recoveries do not wait for it. */
  public Alerts coolDown(Duration time) {
    require(!time.isNegative(), "the cool-down is negative: " + time);
    coolDown = time;
    return this;
  }

  /** Starts checking. */
  public Watch start(Consumer<? super Alert> callback) {
    requireNonNull(callback);
    require(!thresholds.isEmpty() || stuckAfter != null, "no threshold has been set");
    long coolDownNanos = NANOSECONDS.convert(coolDown);
    List<AlertRule> rules = new ArrayList<>();
    thresholds.forEach((kind, limit) -> rules.add(new AlertRule(kind, limit, coolDownNanos)));
    StuckRule stuck = stuckAfter == null ? null : new StuckRule(NANOSECONDS.convert(stuckAfter));
    CountDownLatch ended = new CountDownLatch(1);
    Snapshot first = pool.snapshot();
    long periodNanos = NANOSECONDS.convert(period);
    Daemons.start(
        "poolbench-alerts",
        () -> {
          Runnable withdraw = pool.whenTerminated(ended::countDown);
          try {
            watch(rules, stuck, first, periodNanos, ended, callback);
          } finally {
            withdraw.run();
          }
        });
    return ended::countDown;
  }

  private void watch(
      List<AlertRule> rules,
      @Nullable StuckRule stuck,
      Snapshot first,
      long periodNanos,
      CountDownLatch ended,
      Consumer<? super Alert> callback) {
    Snapshot before = first;
    while (!hasEnded(ended, periodNanos)) {
      Snapshot now = pool.snapshot();
      for (AlertRule rule : rules) {
        rule.check(before, now, System.nanoTime()).ifPresent(alert -> deliver(alert, callback));
      }
      if (stuck != null) {
        long from = System.nanoTime();
        List<RunningTask> running = pool.running();
        stuck
            .check(running, from, System.nanoTime(), now)
            .forEach(alert -> deliver(alert, callback));
      }
      before = now;
    }
  }

  private static boolean hasEnded(CountDownLatch ended, long periodNanos) {
    try {
      return ended.await(periodNanos, NANOSECONDS);
    } catch (InterruptedException leftByACallback) {
      return ended.getCount() == 0;
    }
  }

  private static void deliver(Alert alert, Consumer<? super Alert> callback) {
    try {
      callback.accept(alert);
    } catch (Throwable failure) {
      Uncaught.report(failure);
    }
  }

  private Alerts share(Alert.Kind kind, double share) {
    require(share > 0 && share <= 1, "a share must be above 0 and at most 1, not " + share);
    thresholds.put(kind, share);
    return this;
  }

  private static Duration positive(Duration time) {
    require(!time.isNegative() && !time.isZero(), "the time must be positive, not " + time);
    return time;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
