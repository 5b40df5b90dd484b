package dev.poolbench.sizer.choose;

import dev.poolbench.sizer.search.PoolSizes;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * One executor in the comparison.
 *
 * @param isCurrent whether it is what the user runs today
 * @param instance the one that the user's class has built; null if each trial makes its own
 */
public record ContenderPool(PoolSettings settings, boolean isCurrent, @Nullable Executor instance) {
  public static ContenderPool current(PoolSettings settings) {
    return new ContenderPool(settings, true, null);
  }

  public static ContenderPool current(String className, Executor instance) {
    int workers = 0;
    long capacity = PoolSizes.UNBOUNDED;
    if (instance instanceof ThreadPoolExecutor pool) {
      long room = (long) pool.getQueue().remainingCapacity() + pool.getQueue().size();
      capacity = room > PoolSizes.UNBOUNDED / 2 ? PoolSizes.UNBOUNDED : room;
      // It grows beyond its core size only when its queue is full.
      workers = capacity < PoolSizes.UNBOUNDED ? pool.getMaximumPoolSize() : pool.getCorePoolSize();
    }
    PoolSettings settings =
        new PoolSettings(
            className,
            PoolSettings.OWN_QUEUE,
            PoolSettings.NO_POLICY,
            workers > PoolSizes.MOST_WORKERS ? 0 : workers,
            (int) capacity);
    return new ContenderPool(settings, true, instance);
  }
}
