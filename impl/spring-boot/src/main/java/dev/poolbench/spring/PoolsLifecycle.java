package dev.poolbench.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.monitor.Alerts;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/**
 * Logs the pools' stuck tasks, and ends the pools as the context closes: after the web server has
 * stopped, and before any bean that a task may need is destroyed.
 */
final class PoolsLifecycle implements SmartLifecycle, ApplicationListener<ContextClosedEvent> {
  private static final Log LOG = LogFactory.getLog(PoolsLifecycle.class);
  private static final Duration AFTER_THE_INTERRUPT = Duration.ofSeconds(1);

  private final Pools pools;
  private final ApplicationContext context;
  private volatile boolean closing;
  private volatile boolean ended;

  /** Carries another thread's stack to the log. */
  private static final class Stack extends Exception {
    private static final long serialVersionUID = 1;

    Stack(Thread thread, StackTraceElement[] frames) {
      super("the stack of " + thread.getName());
      setStackTrace(frames);
    }
  }

  PoolsLifecycle(Pools pools, ApplicationContext context) {
    this.pools = pools;
    this.context = context;
    pools.byName.forEach(this::watch);
  }

  private void watch(String name, Pools.Declared declared) {
    Duration limit = declared.properties().stuckAfter();
    if (limit != null) {
      Alerts.on(declared.pool())
          .stuck(limit)
          .start(
              alert ->
                  warn(
                      name,
                      "is stuck",
                      alert.task().orElseThrow(),
                      alert.stack().toArray(StackTraceElement[]::new)));
    }
  }

  private void warn(String pool, String what, RunningTask task, StackTraceElement[] stack) {
    LOG.warn(
        "A task of the pool '%s' %s: %s has run for %d ms"
            .formatted(pool, what, pools.nameOf(task), task.age().toMillis()),
        new Stack(task.thread(), stack));
  }

  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    // A child context's event comes here too.
    if (event.getApplicationContext() == context) {
      closing = true;
    }
  }

  @Override
  public void start() {}

  /** A context that is only paused may start again, which a pool cannot. */
  @Override
  public void stop() {
    if (!closing) {
      return;
    }
    long start = System.nanoTime();
    pools.byName.values().forEach(declared -> declared.pool().shutdown());
    List<Map.Entry<String, Pools.Declared>> soonestFirst =
        pools.byName.entrySet().stream()
            .sorted(Comparator.comparing(entry -> entry.getValue().properties().shutdownTimeout()))
            .toList();
    for (Map.Entry<String, Pools.Declared> entry : soonestFirst) {
      Pools.Declared declared = entry.getValue();
      if (!endsWithin(declared.pool(), start, declared.properties().shutdownTimeout())) {
        interrupt(entry.getKey(), declared.pool());
      }
    }
    long interrupted = System.nanoTime();
    pools
        .byName
        .values()
        .forEach(declared -> endsWithin(declared.pool(), interrupted, AFTER_THE_INTERRUPT));
    ended = true;
  }

  private static boolean endsWithin(ThreadPool pool, long start, Duration limit) {
    try {
      return pool.awaitTermination(
          NANOSECONDS.convert(limit) - (System.nanoTime() - start), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void interrupt(String name, ThreadPool pool) {
    for (RunningTask task : pool.running()) {
      warn(name, "is interrupted by the shutdown", task, task.thread().getStackTrace());
    }
    List<Runnable> dropped = pool.shutdownNow();
    for (Runnable task : dropped) {
      if (task instanceof Future<?> future) {
        future.cancel(false);
      }
    }
    if (!dropped.isEmpty()) {
      LOG.warn(
          "The shutdown dropped %d waiting tasks of the pool '%s'".formatted(dropped.size(), name));
    }
  }

  /** Even while paused, or closing the context then would not stop us. */
  @Override
  public boolean isRunning() {
    return !ended;
  }

  @Override
  public int getPhase() {
    return ExecutorConfigurationSupport.DEFAULT_PHASE;
  }
}
