package dev.poolbench.sizing;

import dev.poolbench.load.LoadResult;

/** Runs a workload on a real pool. */
public interface Trials {
  /** A capacity of {@code Integer.MAX_VALUE} is unbounded. */
  LoadResult run(Workload workload, int workers, int capacity);
}
