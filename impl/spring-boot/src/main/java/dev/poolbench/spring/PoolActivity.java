package dev.poolbench.spring;

import static java.util.Collections.newSetFromMap;
import static java.util.Collections.synchronizedSet;

import dev.poolbench.pool.ThreadPool;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadFactory;

/** Tells whether a pool has accepted work that has not ended. */
final class PoolActivity {
  private final ThreadPool pool;
  private final Set<Thread> workers = synchronizedSet(newSetFromMap(new WeakHashMap<>()));

  /** For a pool that has started no worker yet. */
  PoolActivity(ThreadPool pool) {
    this.pool = pool;
    ThreadFactory factory = pool.getThreadFactory();
    pool.setThreadFactory(
        worker -> {
          Thread thread = factory.newThread(worker);
          if (thread != null) {
            workers.add(thread);
          }
          return thread;
        });
  }

  /**
   * A task is queued, then held by a runnable worker that has not begun it, then active. We look in
   * that order, so a task that moves on meanwhile is still seen.
   */
  boolean isBusy() {
    return pool.isTerminating()
        || !pool.getQueue().isEmpty()
        || List.copyOf(workers).stream().anyMatch(PoolActivity::isAwake)
        || pool.getActiveCount() > 0;
  }

  private static boolean isAwake(Thread worker) {
    Thread.State state = worker.getState();
    return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
  }

  /**
   * A task may submit to a pool that we have looked at, and end before we look at its own. The
   * second count of ended tasks shows that.
   */
  static boolean areIdle(List<PoolActivity> pools) {
    long before = completed(pools);
    return pools.stream().noneMatch(PoolActivity::isBusy) && completed(pools) == before;
  }

  private static long completed(List<PoolActivity> pools) {
    return pools.stream().mapToLong(it -> it.pool.getCompletedTaskCount()).sum();
  }
}
