package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.LoadResult;
import java.time.Duration;
import java.util.List;

/** Runs a workload on real pools. */
public interface Trials {
  Duration length();

  /** False for a pool that brings its own queue, and so cannot be tried with a capacity. */
  default boolean takesCapacity() {
    return true;
  }

  /** As in {@link PoolSizes}. */
  default int nesting() {
    return 0;
  }

  /** Returns a result for each group. */
  List<LoadResult> run(SizingProblem workload, double load, PoolSizes sizes);
}
