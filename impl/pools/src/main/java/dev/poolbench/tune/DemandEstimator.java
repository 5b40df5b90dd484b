package dev.poolbench.tune;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The size that recent windows call for, if nothing but the workers limits the pool. */
final class DemandEstimator {
  // One window of long waits makes the pool grow. Short waits and idle workers are often chance, so
  // they are judged over seconds. The pool shrinks only when it is well above the size it needs.

  private static final double LONG_WAIT = 0.5;
  private static final double SHORT_WAIT = 0.1;
  private static final double BRIEF_SECONDS = 2;
  private static final double LONG_SECONDS = 5;
  private static final double MEMORY_SECONDS = 10;

  /** Oldest first. */
  private final Deque<SampleWindow> recent = new ArrayDeque<>();

  private @Nullable SampleWindow lastBurst;

  void add(SampleWindow now) {
    recent.add(now);
    while (recent.size() > 20 && now.secondsSince(recent.getFirst()) > MEMORY_SECONDS) {
      recent.removeFirst();
    }
    // A full resource also makes tasks wait. But only in bursts do they wait long while the workers
    // are idle on average.
    boolean burst =
        lastBurst == null
            ? now.waitsOver(1)
                && now.busy() < 0.6 * now.size()
                && now.concurrencySeenByTasks() > 1.3 * now.busy()
            : now.concurrencySeenByTasks() > 2 * now.busy();
    if (burst) {
      lastBurst = now;
    } else if (lastBurst != null && now.secondsSince(lastBurst) > MEMORY_SECONDS) {
      lastBurst = null;
    }
  }

  void discardEstimates() {
    recent.clear();
  }

  Iterable<SampleWindow> windows() {
    return recent;
  }

  /** Merges the latest windows of the present size, up to this many seconds of them. */
  SampleWindow last(double seconds) {
    SampleWindow all = null;
    for (SampleWindow window : (Iterable<SampleWindow>) recent::descendingIterator) {
      if (all != null && (all.seconds() >= seconds || window.size() != all.size())) {
        break;
      }
      all = all == null ? window : window.and(all);
    }
    return requireNonNull(all);
  }

  /** Equal to the present size unless it should change. */
  int size() {
    SampleWindow now = recent.getLast();
    boolean inBursts = lastBurst != null;
    if (now.waitsOver(LONG_WAIT) && now.demand(inBursts) > now.size() * (1 + now.error())) {
      return workersFor(now.demand(inBursts));
    }
    double stretch = Math.max(1, Math.min(10, 2 * now.taskSeconds()));
    SampleWindow brief = last(stretch * BRIEF_SECONDS);
    SampleWindow whole = last(stretch * LONG_SECONDS);
    if (brief.seconds() < stretch * BRIEF_SECONDS) {
      return now.size();
    }
    if (whole.waitsOver(SHORT_WAIT) && whole.demand(inBursts) > now.size()) {
      return workersFor(whole.demand(inBursts));
    }
    double demand = Math.max(brief.demand(inBursts), now.busy());
    if (demand < 0.6 * now.size()) {
      return workersFor(demand);
    }
    demand = Math.max(demand, whole.demand(inBursts));
    return whole.seconds() >= stretch * LONG_SECONDS && demand < 0.85 * now.size()
        ? workersFor(demand)
        : now.size();
  }

  private static int workersFor(double demand) {
    return (int) Math.ceil(demand);
  }
}
