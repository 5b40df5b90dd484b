package dev.poolbench.pool;

/** The three pools, which differ in how they keep their run state and worker count. */
public enum Variant {
  /** {@link CasThreadPool}. */
  CAS,
  /** {@link LockThreadPool}. */
  LOCK,
  /** {@link SplitCounterThreadPool}. */
  SPLIT
}
