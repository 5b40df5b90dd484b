package dev.poolbench.pool;

import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.engine.Limits;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a pool starts with.
 *
 * @param window the recent window of the timings, which are off without it
 * @param built whether it came from the builder, which holds it to sizes that it can reach
 */
record PoolSpec(
    Limits limits,
    BlockingQueue<Runnable> queue,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    Growth growth,
    @Nullable UnaryOperator<Runnable> decorator,
    @Nullable Duration window,
    boolean built) {
  /**
   * From the arguments of the JDK's constructor, of which a bad size or time is reported before a
   * null.
   */
  static PoolSpec of(
      int core,
      int max,
      long keepAlive,
      TimeUnit unit,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    Limits limits =
        new Limits(core, max, keepAlive, false).withKeepAliveNanos(unit.toNanos(keepAlive));
    return new PoolSpec(
        limits, queue, threadFactory, handler, Growth.QUEUE_FIRST, null, null, false);
  }

  /** Throws {@code IllegalArgumentException} for settings that cannot mean what they say. */
  static void checkMeaning(Growth growth, Settings settings) {
    if (growth == Growth.QUEUE_FIRST
        && settings.queueCapacity() == Integer.MAX_VALUE
        && settings.maxSize() > Math.max(1, settings.coreSize())) {
      throw new IllegalArgumentException(
          "the maximum size of "
              + settings.maxSize()
              + " would never be reached, since an unbounded queue never fills; bound the queue, make the sizes equal, or grow threads first");
    }
    if (settings.queueCapacity() == 0
        && settings.policy() instanceof ThreadPoolExecutor.DiscardOldestPolicy) {
      throw new IllegalArgumentException(
          "the JDK's discard-oldest overflows the stack on a queue that holds nothing; use Rejections.discardOldest()");
    }
  }
}
