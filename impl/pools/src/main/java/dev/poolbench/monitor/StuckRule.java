package dev.poolbench.monitor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Speaks once of each task that runs too long. Used by one thread. */
final class StuckRule {
  private final long limitNanos;

  /** The age of each task that has been reported, as of the end of the last look. */
  private Map<Thread, Long> reported = Map.of();

  private long lookEndedNanos;

  StuckRule(long limitNanos) {
    this.limitNanos = limitNanos;
  }

  /** The tasks were read between the two times. */
  List<Alert> check(List<RunningTask> running, long fromNanos, long toNanos, Snapshot now) {
    List<Alert> alerts = new ArrayList<>();
    Map<Thread, Long> stuck = new HashMap<>();
    for (RunningTask task : running) {
      long age = task.age().toNanos();
      if (age < limitNanos) {
        continue;
      }
      stuck.put(task.thread(), age);
      // By age and not by identity, since one object may run again on the same thread. The same
      // run has aged by all the time between two looks, and a later one began within that time.
      Long before = reported.get(task.thread());
      if (before == null || age - before < fromNanos - lookEndedNanos) {
        alerts.add(
            new Alert(
                Alert.Kind.STUCK,
                false,
                age / 1e6,
                limitNanos / 1e6,
                now,
                Optional.of(task),
                List.of(task.thread().getStackTrace())));
      }
    }
    reported = stuck;
    lookEndedNanos = toNanos;
    return alerts;
  }
}
