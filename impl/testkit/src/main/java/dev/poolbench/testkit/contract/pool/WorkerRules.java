package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.KEEP_ALIVE;
import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static dev.poolbench.testkit.contract.QueueRequirement.FILLABLE;
import static dev.poolbench.testkit.contract.QueueRequirement.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** When workers retire, and when they must not. */
final class WorkerRules {
  private WorkerRules() {}

  @Rule(value = "When all workers time out together, the core ones remain", queues = FILLABLE)
  @RequiredFeatures({KEEP_ALIVE, THREAD_FACTORY})
  static void expiry_ofAllAtOnce_leavesTheCore(PoolTrial t) {
    // An executor that brings its own queue grows before it queues.
    PoolConfig config = t.config(3, 6, t.queue(1)).keepAlive(PoolTrial.SHORT_KEEP_ALIVE);
    ExecutorService executor = t.executor(config);
    List<RecordedTask> busy = new ArrayList<>();
    while (t.threads.alive() < 6 && busy.size() < 7) {
      busy.add(t.blocker().giveTo(executor));
    }
    t.awaitSteadyThreads(6);
    busy.forEach(RecordedTask::release);
    t.awaitSteadyThreads(3);
  }

  @Rule(
      value = "Core workers retire once they may time out, and come back for a task",
      queues = ANY)
  @RequiredFeatures({MANAGEMENT, THREAD_FACTORY, KEEP_ALIVE})
  static void allowCoreThreadTimeOut_retiresIdleCore(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(t.config(2, 2).keepAlive(PoolTrial.SHORT_KEEP_ALIVE));
    pool.prestartAllCoreThreads();
    t.awaitSteadyThreads(2);
    pool.allowCoreThreadTimeOut(true);
    t.awaitSteadyThreads(0);
    t.task().giveTo(pool).awaitFinish();
  }

  @Rule("A task queued as the only worker expires still runs")
  @RequiredFeatures({QUEUE, KEEP_ALIVE})
  static void expiry_ofTheOnlyWorker_strandsNoTask(PoolTrial t) {
    PausedExpiry expiry = new PausedExpiry(t);
    ExecutorService executor =
        t.executor(t.config(0, 1, expiry.queue()).keepAlive(PoolTrial.SHORT_KEEP_ALIVE));
    t.task().giveTo(executor);
    expiry.submitDuringExpiry(executor).awaitFinish();
  }

  @Rule(
      value = "A task queued as a core worker expires does not wait for a busy one",
      inJdk = InJdk.BROKEN)
  @RequiredFeatures({QUEUE, MANAGEMENT, KEEP_ALIVE, THREAD_FACTORY})
  static void expiry_besideABusyWorker_strandsNoTask(PoolTrial t) {
    PausedExpiry expiry = new PausedExpiry(t);
    ThreadPoolExecutor pool =
        t.pool(t.config(2, 2, expiry.queue()).keepAlive(PoolTrial.SHORT_KEEP_ALIVE));
    pool.allowCoreThreadTimeOut(true);
    t.occupy(pool);
    t.task().giveTo(pool);
    RecordedTask task = expiry.submitDuringExpiry(pool);
    t.await("the worker stays or leaves", () -> task.runs() > 0 || !expiry.worker().isAlive());
    // Seen sooner than by waiting for the task: the worker has gone and none has been made for it.
    assertThat(task.runs() > 0 || t.threads.made() > 2).as("the task has a worker").isTrue();
    task.awaitFinish();
  }

  @Rule(
      value = "With TaskQueue or LaneQueue, spare workers retire while tasks only trickle in",
      queues = TASK)
  @RequiredFeatures({QUEUE, KEEP_ALIVE, THREAD_FACTORY})
  static void trickle_letsSpareWorkersRetire(PoolTrial t) {
    PoolConfig config = t.config(1, 8, t.queue(4)).keepAlive(Duration.ofMillis(100));
    ExecutorService executor = t.executor(config);
    t.saturate(executor, config).forEach(RecordedTask::release);
    t.await("the backlog drains", config.queue()::isEmpty);
    t.await(
        "spare workers retire",
        () -> {
          t.task().giveTo(executor).awaitFinish();
          return t.threads.alive() <= 2;
        });
  }

  @Rule(value = "An idle pool uses no CPU", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void idleWorkers_useNoCpu(PoolTrial t) {
    ExecutorService executor = t.executor(2, 2);
    List<RecordedTask> tasks = t.occupy(executor, 2);
    tasks.forEach(task -> task.release().awaitFinish());
    long[] lastNanos = {-1};
    int[] quietPolls = {0};
    t.await(
        "the workers' CPU time stands still",
        () -> {
          long nanos = tasks.stream().mapToLong(task -> cpuNanos(task.thread())).sum();
          quietPolls[0] = nanos == lastNanos[0] && t.threads.allParked() ? quietPolls[0] + 1 : 0;
          lastNanos[0] = nanos;
          return quietPolls[0] == 30;
        });
  }

  private static long cpuNanos(Thread thread) {
    @SuppressWarnings("deprecation") // threadId() is not in Java 17.
    long id = thread.getId();
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(id);
  }
}
