package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.LoadResult;
import java.time.Duration;
import java.util.List;

/** Runs a workload on real pools. */
public interface Trials {
  Duration length();

  /** Returns a result for each group. */
  List<LoadResult> run(SizingProblem workload, double load, PoolSizes sizes);
}
