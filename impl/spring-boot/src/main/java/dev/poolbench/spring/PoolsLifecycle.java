package dev.poolbench.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.monitor.Alerts;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/**
 * Logs the pools' stuck tasks, and ends the pools as the context closes: after the web server has
 * stopped, and before any bean that a task may need is destroyed.
 */
final class PoolsLifecycle implements SmartLifecycle {
  private static final Log LOG = LogFactory.getLog(PoolsLifecycle.class);
  private static final Duration AFTER_THE_INTERRUPT = Duration.ofSeconds(1);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  private final Pools pools;
  private final AsyncCalls calls;
  private final BooleanSupplier contextIsClosed;
  private volatile boolean ended;

  /** Carries another thread's stack to the log. */
  private static final class Stack extends Exception {
    private static final long serialVersionUID = 1;

    Stack(Thread thread, StackTraceElement[] frames) {
      super("the stack of " + thread.getName());
      setStackTrace(frames);
    }
  }

  PoolsLifecycle(Pools pools, AsyncCalls calls, BooleanSupplier contextIsClosed) {
    this.pools = pools;
    this.calls = calls;
    this.contextIsClosed = contextIsClosed;
    pools.all().forEach(this::watch);
  }

  private void watch(Pools.Declared declared) {
    Duration limit = declared.properties().stuckAfter();
    if (limit != null) {
      Alerts.on(declared.pool())
          .stuck(limit)
          .start(
              alert ->
                  warn(
                      declared.name(),
                      "is stuck",
                      alert.task().orElseThrow(),
                      alert.stack().toArray(StackTraceElement[]::new)));
    }
  }

  private void warn(String pool, String what, RunningTask task, StackTraceElement[] stack) {
    LOG.warn(
        "A task of the pool '%s' %s: %s has run for %d ms"
            .formatted(pool, what, calls.nameOf(task), task.age().toMillis()),
        new Stack(task.thread(), stack));
  }

  @Override
  public void start() {}

  /** A context that is only paused may start again, which a pool cannot. */
  @Override
  public void stop() {
    if (!contextIsClosed.getAsBoolean()) {
      return;
    }
    long start = System.nanoTime();
    List<Pools.Declared> open = new ArrayList<>(pools.all());
    while (!open.isEmpty()) {
      // Not before all are idle, since one pool's task may submit to another.
      if (open.stream().map(Pools.Declared::pool).allMatch(PoolsLifecycle::isIdle)) {
        open.forEach(it -> it.pool().shutdown());
      }
      Duration spent = Duration.ofNanos(System.nanoTime() - start);
      for (Pools.Declared it : List.copyOf(open)) {
        if (endsWithin(it.pool(), BETWEEN_LOOKS)) {
          open.remove(it);
        } else if (spent.compareTo(it.properties().shutdownTimeout()) >= 0
            || Thread.currentThread().isInterrupted()) {
          interrupt(it.name(), it.pool());
          open.remove(it);
        }
      }
    }
    long interrupted = System.nanoTime();
    pools
        .all()
        .forEach(
            it ->
                endsWithin(
                    it.pool(), AFTER_THE_INTERRUPT.minusNanos(System.nanoTime() - interrupted)));
    ended = true;
  }

  private static boolean isIdle(ThreadPool pool) {
    return pool.getQueue().isEmpty() && pool.getActiveCount() == 0;
  }

  private static boolean endsWithin(ThreadPool pool, Duration time) {
    try {
      return pool.awaitTermination(time.toNanos(), NANOSECONDS);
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
