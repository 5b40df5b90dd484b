package dev.poolbench.stress;

import static dev.poolbench.stress.ScenarioThreads.check;
import static dev.poolbench.stress.ScenarioThreads.runUnchecked;
import static dev.poolbench.stress.ScenarioThreads.together;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.pool.Growth;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.testkit.Hooks;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.QueueFactory;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Races on a pool among three or more threads. Each public method is one. */
public final class PoolScenarios {
  private final BuiltInPool type;
  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final CountDownLatch termination = new CountDownLatch(1);
  private final AtomicInteger terminations = new AtomicInteger();
  private final AtomicInteger submitted = new AtomicInteger();
  private final Semaphore fates = new Semaphore(0);
  private ThreadPoolExecutor pool;

  public PoolScenarios(String label) {
    type = Labelled.parse(BuiltInPool.class, label);
  }

  /** There is no shutdown, which could start a worker for a task that was left without one. */
  public void submittersAndExpiry() {
    create(0, 1);
    together(this::submit, this::submit);
    finishOnceRun(2);
  }

  public void submitterExpiryAndShutdown() {
    create(0, 1);
    submit();
    together(this::submit, pool::shutdown);
    finish();
  }

  /** Neither a resize nor a shutdown may interrupt a task. */
  public void submitterResizeAndShutdown() {
    create(1, 2);
    pool.prestartCoreThread();
    together(
        () -> submit(PoolScenarios::checkNotInterrupted),
        () -> {
          pool.setCorePoolSize(2);
          pool.setCorePoolSize(0);
          pool.setMaximumPoolSize(1);
        },
        pool::shutdown);
    finish();
  }

  public void taskAndShutdown() {
    create(1, 1);
    pool.prestartCoreThread();
    submit(PoolScenarios::checkNotInterrupted);
    pool.shutdown();
    finish();
  }

  /** Two workers see one task after the shutdown. The one that misses it must be woken again. */
  public void backlogAndShutdown() {
    create(2, 2);
    pool.prestartAllCoreThreads();
    submit();
    pool.shutdown();
    finish();
  }

  public void submitterAndBothShutdowns() {
    create(1, 1);
    together(this::submit, pool::shutdown, this::stop);
    finish();
  }

  public void sleeperAndShutdownNow() {
    create(1, 1);
    Runnable sleeper =
        () -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException expected) {
            // The only way out.
          }
        };
    together(() -> submit(sleeper), () -> submit(sleeper), this::stop);
    finish();
  }

  /** Three tasks that wait for each other: if any is left in the queue, none ends. */
  public void threadsFirstBurst() {
    ThreadPool built =
        ThreadPool.builder()
            .variant(Variant.valueOf(type.name()))
            .sizes(1, 3)
            .growth(Growth.THREADS_FIRST)
            .build();
    adopt(built);
    built.prestartCoreThread();
    Runnable meet = meeting(3);
    together(
        () -> submit(meet),
        () -> {
          submit(meet);
          submit(meet);
        });
    finishOnceRun(3);
  }

  /** Whichever resize comes last stands whole, and gives the second task a worker. */
  public void resizersAndSubmitter() {
    create(1, 1);
    ThreadPool ours = (ThreadPool) pool;
    Runnable meet = meeting(2);
    submit(meet);
    together(() -> submit(meet), () -> ours.resize(2, 2), () -> ours.resize(3, 4));
    check(
        Set.of("2 2", "3 4").contains(pool.getCorePoolSize() + " " + pool.getMaximumPoolSize()),
        "two resizes were mixed");
    finishOnceRun(2);
  }

  @SuppressWarnings(
      "UnnecessaryAsync") // Each atomic step is a point at which Fray may switch threads.
  private static void checkNotInterrupted() {

    AtomicInteger steps = new AtomicInteger();
    while (steps.incrementAndGet() < 8) {
      check(!Thread.currentThread().isInterrupted(), "a task was interrupted");
    }
  }

  private static Runnable meeting(int tasks) {
    CountDownLatch arrived = new CountDownLatch(tasks);
    return () -> {
      arrived.countDown();
      runUnchecked(arrived::await);
    };
  }

  private void adopt(ThreadPool built) {
    pool = built;
    built.setThreadFactory(this::newThread);
    built.whenTerminated(this::noteTermination);
  }

  private void noteTermination() {
    terminations.incrementAndGet();
    termination.countDown();
  }

  private void finishOnceRun(int tasks) {
    runUnchecked(() -> fates.acquire(tasks));
    fates.release(tasks);
    pool.shutdown();
    finish();
  }

  private void create(int core, int max) {
    BuiltInQueue queue = type == BuiltInPool.JDK ? BuiltInQueue.LINKED : BuiltInQueue.TASK;
    PoolConfig config =
        new PoolConfig(core, max, queue.create(QueueFactory.UNBOUNDED))
            .keepAlive(Duration.ofNanos(1))
            .handler((task, full) -> fates.release())
            .threadFactory(this::newThread)
            .hooks(
                new Hooks() {
                  @Override
                  public void terminated() {
                    noteTermination();
                  }
                });
    pool = (ThreadPoolExecutor) type.create(config);
  }

  private Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker);
    threads.add(thread);
    return thread;
  }

  private void submit() {
    submit(() -> {});
  }

  private void submit(Runnable body) {
    submitted.incrementAndGet();
    pool.execute(
        () -> {
          body.run();
          check(terminations.get() == 0, "a task ran after termination");
          fates.release();
        });
  }

  private void stop() {
    fates.release(pool.shutdownNow().size());
  }

  private void finish() {
    runUnchecked(termination::await);
    threads.forEach(thread -> runUnchecked(thread::join));
    check(pool.isTerminated(), "the state went back");
    check(terminations.get() == 1, "terminated() ran twice");
    check(fates.availablePermits() == submitted.get(), "a task met no fate, or two");
  }
}
