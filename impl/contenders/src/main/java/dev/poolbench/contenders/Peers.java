package dev.poolbench.contenders;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import kotlinx.coroutines.scheduling.CoroutineScheduler;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** The JDK's other executors and other projects', each in its best ordinary set-up. */
final class Peers {
  private Peers() {}

  /** Async mode is FIFO, and meant for tasks that are never joined. */
  static ExecutorService forkJoin(PoolConfig config) {
    return new ForkJoinPool(
        config.max(), ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, /* asyncMode= */ true);
  }

  /** A new virtual thread for each task. They are not meant to be pooled, so no size applies. */
  static ExecutorService virtual(PoolConfig unused) {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException("virtual threads need Java 21 or later", e);
    }
  }

  /** With no bound, it need not count its queue. */
  static ExecutorService jboss(PoolConfig config) {
    return new EnhancedQueueExecutor.Builder()
        .setMaximumPoolSize(config.max())
        .setCorePoolSize(config.core())
        .setKeepAliveTime(config.keepAlive())
        .setThreadFactory(config.threadFactory())
        .setExceptionHandler(
            (thread, e) -> thread.getUncaughtExceptionHandler().uncaughtException(thread, e))
        .setQueueLimited(false)
        .setRegisterMBean(false)
        .build();
  }

  static ExecutorService jetty(PoolConfig config) {
    QueuedThreadPool pool = new QueuedThreadPool(config.max(), config.core());
    // Reserved threads serve tryExecute only, and would be taken from the workers.
    pool.setReservedThreads(0);
    pool.setDaemon(true);
    LifeCycle.start(pool);
    return new StoppableExecutor(pool, () -> LifeCycle.stop(pool));
  }

  /** The scheduler behind {@code Dispatchers.Default}. Further threads would serve only IO. */
  static ExecutorService kotlin(PoolConfig config) {
    CoroutineScheduler scheduler =
        new CoroutineScheduler(config.max(), config.max(), config.keepAlive().toNanos(), "kotlin");
    return new StoppableExecutor(scheduler, scheduler::close);
  }

  /** Tomcat's own pool and queue, wired together as its connectors wire them. */
  static ExecutorService tomcat(PoolConfig config) {
    TaskQueue queue = new TaskQueue();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            config.core(),
            config.max(),
            config.keepAlive().toNanos(),
            NANOSECONDS,
            queue,
            config.threadFactory());
    queue.setParent(pool);
    return pool;
  }
}
