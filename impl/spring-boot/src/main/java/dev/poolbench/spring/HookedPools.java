package dev.poolbench.spring;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.SplitCounterThreadPool;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;

/** Builds pools whose every task passes through {@link AsyncSubmission} and a {@link JvmKeeper}. */
final class HookedPools {
  private HookedPools() {}

  static ThreadPool build(Variant variant, PoolBuilder builder, JvmKeeper keeper) {
    return switch (variant) {
      case CAS ->
          new CasThreadPool(builder) {
            @Override
            public void execute(Runnable task) {
              super.execute(AsyncSubmission.adopt(task));
              keeper.taskAccepted();
            }
          };
      case LOCK ->
          new LockThreadPool(builder) {
            @Override
            public void execute(Runnable task) {
              super.execute(AsyncSubmission.adopt(task));
              keeper.taskAccepted();
            }
          };
      case SPLIT ->
          new SplitCounterThreadPool(builder) {
            @Override
            public void execute(Runnable task) {
              super.execute(AsyncSubmission.adopt(task));
              keeper.taskAccepted();
            }
          };
    };
  }
}
