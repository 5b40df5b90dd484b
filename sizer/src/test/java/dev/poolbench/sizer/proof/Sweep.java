package dev.poolbench.sizer.proof;

import java.util.List;
import java.util.OptionalInt;

/** Finds by trial the fewest workers that meet the targets with an unbounded queue. */
final class Sweep {
  private final Load load;
  private final List<Target> targets;
  private final PoolSize advice;

  /** Prepares to sweep one pool, on the part of the load that goes to it. */
  Sweep(Load load, List<Target> targets, PoolSize advice) {
    this.load = load.only(advice.kind());
    this.targets = targets;
    this.advice = advice;
  }

  /** Returns the fewest workers, or nothing if even far more than were advised miss a target. */
  OptionalInt fewest() {
    // One below the advice comes first: if that is enough, the advice itself needs no run.
    int below = advice.workers() - 1;
    return below > 0 && meets(below) ? OptionalInt.of(downFrom(below)) : upFrom(below);
  }

  private int downFrom(int enough) {
    int step = 2;
    while (enough > step && meets(enough - step)) {
      enough -= step;
      step *= 2;
    }
    return bisect(Math.max(0, enough - step), enough);
  }

  private OptionalInt upFrom(int tooFew) {
    for (int step = 1; tooFew < 2 * advice.workers() + 8; step *= 2) {
      if (meets(tooFew + step)) {
        return OptionalInt.of(bisect(tooFew, tooFew + step));
      }
      tooFew += step;
    }
    return OptionalInt.empty();
  }

  private int bisect(int tooFew, int enough) {
    while (enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      if (meets(middle)) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return enough;
  }

  private boolean meets(int workers) {
    Kind kind = advice.kind();
    boolean met = Trial.meets(load, targets, new PoolSize(kind, workers, Integer.MAX_VALUE));
    System.err.println("  " + kind.label(workers + " workers: ") + (met ? "met" : "missed"));
    return met;
  }
}
