package dev.poolbench.sizer.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.sizer.load.PoolRequest;
import dev.poolbench.sizer.load.Work;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Runs single requests, to see what they ask of a pool. */
final class RequestProbe {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int MOST_WORKERS = 1024;
  private static final ThreadLocal<@Nullable RunningTask> CURRENT = new ThreadLocal<>();

  private record RunningTask(Thread thread, AtomicBoolean ended) {
    boolean isWaiting() {
      Thread.State state = thread.getState();
      return !ended.get() && (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING);
    }
  }

  private final Executor threads = Executors.newCachedThreadPool();
  private final Watchdog watchdog;
  private final AtomicInteger mostWaiting = new AtomicInteger();

  private volatile boolean used;

  RequestProbe(Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  /** What a request takes if each of its tasks has a thread at once. */
  Work time(PoolRequest request) {
    used = true;
    LongAdder workerNanos = new LongAdder();
    LongAdder cpuNanos = new LongAdder();
    Phaser tasks = new Phaser(1);
    Set<RunningTask> waitingParents = ConcurrentHashMap.newKeySet();
    Executor timed =
        task -> {
          tasks.register();
          RunningTask parent = CURRENT.get();
          threads.execute(
              () -> {
                long began = System.nanoTime();
                long cpuBefore = THREADS.getCurrentThreadCpuTime();
                RunningTask self = new RunningTask(Thread.currentThread(), new AtomicBoolean());
                CURRENT.set(self);
                task.run();
                self.ended().set(true);
                // A parent that this task has just woken is still waiting, nearly always.
                if (parent != null && parent.isWaiting()) {
                  waitingParents.add(parent);
                }
                cpuNanos.add(THREADS.getCurrentThreadCpuTime() - cpuBefore);
                workerNanos.add(System.nanoTime() - began);
                tasks.arriveAndDeregister();
              });
        };
    long began = System.nanoTime();
    // Longer than the watchdog waits, since it can name the place of a task that hangs.
    Duration patience = watchdog.patience().multipliedBy(2);
    if (!endsWithin(patience, request.start(timed).toCompletableFuture())) {
      throw watchdog.failed(
          "--task: a request's stage is not complete after %d s".formatted(patience.toSeconds()));
    }
    long nanos = Math.max(1, System.nanoTime() - began);
    // The task that completes the stage ends a moment later.
    tasks.arriveAndAwaitAdvance();
    mostWaiting.accumulateAndGet(waitingParents.size(), Math::max);
    double workers = (double) Math.max(1, workerNanos.sum()) / nanos;
    long cpu = Math.min(nanos, Math.round(cpuNanos.sum() / workers));
    return new Work(cpu, nanos - cpu, workers);
  }

  boolean wasUsed() {
    return used;
  }

  /** The most tasks of one timed request that were blocked as a task of theirs ended. */
  int mostWaitingParents() {
    return mostWaiting.get();
  }

  /**
   * An upper bound on how many of a request's tasks wait for its others: the workers that it needs
   * in order to end at all, less one.
   *
   * @param onOneWorker how long it can take if it is not stuck
   */
  int nesting(PoolRequest request, Duration onOneWorker) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, NANOSECONDS, new LinkedBlockingQueue<>());
    Future<?> ended = request.start(pool).toCompletableFuture();
    while (!endsWithin(onOneWorker, ended) && pool.getCorePoolSize() < MOST_WORKERS) {
      pool.setMaximumPoolSize(2 * pool.getCorePoolSize());
      pool.setCorePoolSize(pool.getMaximumPoolSize());
    }
    pool.shutdown();
    return pool.getCorePoolSize() - 1;
  }

  private boolean endsWithin(Duration time, Future<?> request) {
    try {
      request.get(time.toNanos(), NANOSECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException | InterruptedException e) {
      throw watchdog.threw("--task: a request", e.getCause() == null ? e : e.getCause());
    }
  }
}
