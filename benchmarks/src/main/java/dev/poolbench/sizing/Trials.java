package dev.poolbench.sizing;

import dev.poolbench.load.Served;

/** Runs a workload on a real pool. */
public interface Trials {
  /** A capacity of {@code Integer.MAX_VALUE} is unbounded. */
  Served run(Workload workload, int workers, int capacity);
}
