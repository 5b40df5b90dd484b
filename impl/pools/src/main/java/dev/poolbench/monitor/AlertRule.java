package dev.poolbench.monitor;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One threshold, and what has been said about it. Used by one thread. */
final class AlertRule {
  private final Alert.Kind kind;
  private final double threshold;
  private final long coolDownNanos;

  private OptionalLong stalledSinceNanos = OptionalLong.empty();
  private boolean raised;
  private OptionalLong lastRaisedNanos = OptionalLong.empty();

  AlertRule(Alert.Kind kind, double threshold, long coolDownNanos) {
    this.kind = kind;
    this.threshold = threshold;
    this.coolDownNanos = coolDownNanos;
  }

  /**
   * Raises at most once a cool-down, and recovers only from what it raised, so flapping stays
   * quiet.
   */
  Optional<Alert> check(Snapshot before, Snapshot now, long nowNanos) {
    double value = measure(before, now, nowNanos);
    boolean breached = value >= threshold;
    boolean cooled =
        lastRaisedNanos.isEmpty() || nowNanos - lastRaisedNanos.getAsLong() >= coolDownNanos;
    if (breached ? !cooled : !raised) {
      return Optional.empty();
    }
    raised = breached;
    if (breached) {
      lastRaisedNanos = OptionalLong.of(nowNanos);
    }
    return Optional.of(
        new Alert(kind, !breached, value, threshold, now, Optional.empty(), List.of()));
  }

  private double measure(Snapshot before, Snapshot now, long nowNanos) {
    return switch (kind) {
      case QUEUE_USE -> (double) now.queueDepth() / now.queueCapacity();
      case BUSY_SHARE -> (double) now.active() / now.maxSize();
      case REJECTIONS -> (double) (now.rejected() - before.rejected());
      case SLOW_WAITS ->
          Math.max(
                  now.timings().orElseThrow().recentQueueWait().percentile(99).toNanos(),
                  stalledNanos(before, now, nowNanos))
              / 1e6;
      case STUCK -> throw new IllegalStateException("a StuckRule watches each task");
    };
  }

  /** A wait is recorded when it ends, so a pool that starts nothing would seem to have none. */
  private long stalledNanos(Snapshot before, Snapshot now, long nowNanos) {
    boolean started =
        now.timings().orElseThrow().queueWait().count()
            > before.timings().orElseThrow().queueWait().count();
    if (now.queueDepth() == 0) {
      stalledSinceNanos = OptionalLong.empty();
    } else if (started || stalledSinceNanos.isEmpty()) {
      stalledSinceNanos = OptionalLong.of(nowNanos);
    }
    return nowNanos - stalledSinceNanos.orElse(nowNanos);
  }
}
