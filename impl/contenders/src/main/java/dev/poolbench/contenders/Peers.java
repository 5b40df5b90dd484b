package dev.poolbench.contenders;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.ExecutorService;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.jboss.threads.EnhancedQueueExecutor;

/** Other projects' executors, each in its best ordinary set-up. */
final class Peers {
  private Peers() {}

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
