package dev.poolbench.sizer.search;

import java.util.function.IntPredicate;

/** Finds where a test begins to pass. */
final class Bisection {
  private Bisection() {}

  /** The least value that passes, above one that fails and at most one that is taken to pass. */
  static int least(int failing, int passing, IntPredicate passes) {
    while (passing - failing > 1) {
      int middle = (failing + passing) / 2;
      if (passes.test(middle)) {
        passing = middle;
      } else {
        failing = middle;
      }
    }
    return passing;
  }

  /** The same in fewer tests, if the value is likely to be close to the one that fails. */
  static int leastNear(int failing, int passing, IntPredicate passes) {
    for (int step = 1; failing + step < passing; step *= 2) {
      if (passes.test(failing + step)) {
        return least(failing, failing + step, passes);
      }
      failing += step;
    }
    return least(failing, passing, passes);
  }
}
