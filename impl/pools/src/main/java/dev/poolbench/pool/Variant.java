package dev.poolbench.pool;

import java.util.function.Function;

/** The three pools, which differ in how they keep their run state and worker count. */
@SuppressWarnings("ImmutableEnumChecker") // A constructor reference has no state.
public enum Variant {
  /** {@link CasThreadPool}. */
  CAS(CasThreadPool.class, CasThreadPool::new),
  /** {@link LockThreadPool}. */
  LOCK(LockThreadPool.class, LockThreadPool::new),
  /** {@link SplitCounterThreadPool}. */
  SPLIT(SplitCounterThreadPool.class, SplitCounterThreadPool::new);

  final Class<? extends ThreadPool> type;
  final Function<PoolBuilder, ThreadPool> constructor;

  Variant(Class<? extends ThreadPool> type, Function<PoolBuilder, ThreadPool> constructor) {
    this.type = type;
    this.constructor = constructor;
  }
}
