package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.contract.QueueRequirement.BOUNDED;
import static dev.poolbench.testkit.contract.QueueRequirement.FILLABLE;
import static dev.poolbench.testkit.contract.QueueRequirement.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;

/** What the JDK's four handlers, and a caller's own, do with a task that finds no room. */
final class RejectionRules {
  private RejectionRules() {}

  @Rule(value = "The handler gets the caller's own task and the pool", queues = FILLABLE)
  @RequiredFeatures({QUEUE, MANAGEMENT})
  static void handler_seesTaskAndPool(PoolTrial t) {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) fullPool(t, new AbortPolicy());
    List<Object> seen = new ArrayList<>();
    RejectedExecutionHandler handler = (task, from) -> seen.addAll(List.of(task, from));
    pool.setRejectedExecutionHandler(handler);
    RecordedTask task = t.task().giveTo(pool);
    assertThat(seen).containsExactly(task, pool);
    assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
  }

  @Rule(value = "Abort throws, and the task never runs", queues = FILLABLE)
  @RequiredFeatures(QUEUE)
  static void abort_throws(PoolTrial t) {
    ExecutorService executor = fullPool(t, new AbortPolicy());
    RecordedTask task = t.task();
    t.expectRejection("on a saturated pool", executor, task);
    assertNeverRuns(t, executor, task);
  }

  @Rule(
      value = "Caller-runs runs the task on the caller's thread, until shutdown",
      queues = FILLABLE)
  @RequiredFeatures({QUEUE, MANAGEMENT})
  static void callerRuns_runsInPlace(PoolTrial t) {
    ExecutorService executor = fullPool(t, new CallerRunsPolicy());
    assertThat(t.task().giveTo(executor).thread()).isSameAs(Thread.currentThread());
    executor.shutdown();
    assertNeverRuns(t, executor, t.task().giveTo(executor));
  }

  @Rule(value = "Discard drops the new task", queues = FILLABLE)
  @RequiredFeatures(QUEUE)
  static void discard_dropsTheNewTask(PoolTrial t) {
    ExecutorService executor = fullPool(t, new DiscardPolicy());
    assertNeverRuns(t, executor, t.task().giveTo(executor));
  }

  @Rule(value = "Discard-oldest drops the head of the queue for the new task", queues = BOUNDED)
  @RequiredFeatures({QUEUE, MANAGEMENT})
  static void discardOldest_dropsTheHead(PoolTrial t) {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) fullPool(t, new DiscardOldestPolicy());
    Runnable second = List.copyOf(pool.getQueue()).get(1);
    RecordedTask newest = t.task().giveTo(pool);
    assertThat(pool.getQueue()).containsExactly(second, newest);
  }

  @Rule(value = "Lowering the queue's capacity below its size drops nothing", queues = TASK)
  @RequiredFeatures(QUEUE)
  static void capacity_belowSize_dropsNothing(PoolTrial t) {
    TaskQueue<Runnable> queue = new TaskQueue<>(3);
    ExecutorService executor = t.executor(t.config(1, 1, queue));
    RecordedTask busy = t.occupy(executor);
    List<RecordedTask> queued = t.fill(executor, queue);
    queue.setCapacity(1);
    assertThat(queue.remainingCapacity()).isZero();
    t.expectRejection("with the queue above its capacity", executor, t.task());
    busy.release();
    queued.forEach(RecordedTask::awaitFinish);
  }

  private static ExecutorService fullPool(PoolTrial t, RejectedExecutionHandler policy) {
    PoolConfig config = t.config(1, 1, t.queue(2)).handler(policy);
    ExecutorService executor = t.executor(config);
    t.saturate(executor, config);
    return executor;
  }

  private static void assertNeverRuns(PoolTrial t, ExecutorService executor, RecordedTask task) {
    assertThat(executor.shutdownNow()).doesNotContain(task);
    t.awaitTermination(executor);
    assertThat(task.runs()).as("runs of the dropped task").isZero();
  }
}
