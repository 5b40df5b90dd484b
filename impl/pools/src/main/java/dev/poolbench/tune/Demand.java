package dev.poolbench.tune;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The size that recent windows call for, if nothing but the workers limits the pool. */
final class Demand {
  // Long waits are answered at once. Short ones, and idle workers, are often chance, so they are
  // judged over seconds, and the pool shrinks only well above the size to which it would grow.

  private static final double LONG_WAIT = 0.5;
  private static final double SHORT_WAIT = 0.1;
  private static final double BRIEF_SECONDS = 2;
  private static final double LONG_SECONDS = 5;
  private static final double MEMORY_SECONDS = 10;

  /** Oldest first. */
  private final Deque<Window> recent = new ArrayDeque<>();

  private @Nullable Window lastBurst;

  void add(Window now) {
    recent.add(now);
    while (recent.size() > 20 && now.secondsSince(recent.getFirst()) > MEMORY_SECONDS) {
      recent.removeFirst();
    }
    // A full resource crowds the workers too. But only bursts make tasks wait long for workers that
    // are mostly idle.
    boolean burst =
        lastBurst == null
            ? now.waitsOver(1) && now.busy() < 0.6 * now.size() && now.company() > 1.3 * now.busy()
            : now.company() > 2 * now.busy();
    if (burst) {
      lastBurst = now;
    } else if (lastBurst != null && now.secondsSince(lastBurst) > MEMORY_SECONDS) {
      lastBurst = null;
    }
  }

  void forget() {
    recent.clear();
  }

  Iterable<Window> windows() {
    return recent;
  }

  /** The latest windows of the present size as one, going back this far if they can. */
  Window last(double seconds) {
    Window all = null;
    for (Window window : (Iterable<Window>) recent::descendingIterator) {
      if (all != null && (all.seconds() >= seconds || window.size() != all.size())) {
        break;
      }
      all = all == null ? window : window.and(all);
    }
    return requireNonNull(all);
  }

  /** Equal to the present size unless it should change. */
  int size() {
    Window now = recent.getLast();
    boolean inBursts = lastBurst != null;
    if (now.waitsOver(LONG_WAIT) && now.demand(inBursts) > now.size() * (1 + now.error())) {
      return workersFor(now.demand(inBursts));
    }
    double stretch = Math.max(1, Math.min(10, 2 * now.taskSeconds()));
    Window brief = last(stretch * BRIEF_SECONDS);
    Window whole = last(stretch * LONG_SECONDS);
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
