package dev.poolbench.pool;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.engine.Limits;
import dev.poolbench.pool.task.TaskOptions;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Everything that a pool starts with.
 *
 * @param built whether it came from the builder, which holds it to sizes that it can reach
 */
record PoolSpec(
    Limits limits,
    BlockingQueue<Runnable> queue,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    Growth growth,
    TaskOptions options,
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
        limits, queue, threadFactory, handler, Growth.QUEUE_FIRST, TaskOptions.NONE, false);
  }

  /** Anybody else's queue may refuse a task whatever room it has, to make the pool grow. */
  boolean isBuiltOnKnownQueue() {
    return built
        && (ResizableQueue.orNull(queue) != null
            || queue.getClass().getPackageName().equals("java.util.concurrent"));
  }

  /** Throws {@code IllegalArgumentException} for settings known not to mean what they say. */
  void checkMeaning(Settings settings) {
    if (!isBuiltOnKnownQueue()) {
      return;
    }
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
