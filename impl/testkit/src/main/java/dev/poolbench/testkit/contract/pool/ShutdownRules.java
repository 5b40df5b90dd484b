package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** How a pool ends. */
final class ShutdownRules {
  private static final int ROUNDS = 40;

  private ShutdownRules() {}

  @Rule(value = "After shutdown new tasks are rejected", queues = ANY)
  static void execute_afterShutdown_rejects(PoolTrial t) {
    ExecutorService executor = t.executor(2, 2);
    t.occupy(executor);
    assertThat(executor.isShutdown()).as("isShutdown at first").isFalse();
    executor.shutdown();
    assertThat(executor.isShutdown()).as("isShutdown").isTrue();
    t.expectRejection("after shutdown", executor, t.task());
  }

  @Rule("shutdown lets running and queued tasks finish, and only then terminates")
  static void shutdown_finishesTheBacklog(PoolTrial t) throws Exception {
    ExecutorService executor = t.executor(1, 1);
    RecordedTask busy = t.occupy(executor);
    RecordedTask queued = t.task().giveTo(executor);
    executor.shutdown();
    assertThat(executor.isTerminated()).as("isTerminated while a task runs").isFalse();
    busy.release();
    t.awaitTermination(executor);
    assertThat(executor.isTerminated()).as("isTerminated").isTrue();
    assertThat(queued.runs()).as("runs of the queued task").isOne();
  }

  @Rule(value = "An unused or idle executor terminates on shutdown", queues = ANY)
  static void shutdown_whenIdle_terminates(PoolTrial t) {
    for (int workers : List.of(0, 3)) {
      ExecutorService executor = t.executor(3, 3);
      t.occupy(executor, workers).forEach(task -> task.release().awaitFinish());
      executor.shutdown();
      executor.shutdown();
      t.awaitTermination(executor);
    }
  }

  @Rule(value = "awaitTermination times out, or is interrupted, while a task runs", queues = ANY)
  static void awaitTermination_whileBusy_givesUp(PoolTrial t) throws Exception {
    ExecutorService executor = t.executor(1, 1);
    t.occupy(executor);
    executor.shutdown();
    assertThat(executor.awaitTermination(Long.MIN_VALUE, SECONDS)).isFalse();
    assertThat(executor.awaitTermination(2, MILLISECONDS)).isFalse();
    Thread.currentThread().interrupt();
    Thrown.expect(
        InterruptedException.class,
        "awaitTermination on an interrupted thread",
        () -> executor.awaitTermination(1, HOURS));
  }

  @Rule("shutdownNow returns the tasks that had not started, and they never run")
  static void shutdownNow_returnsTheBacklog(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    t.occupy(executor);
    RecordedTask first = t.task().giveTo(executor);
    RecordedTask second = t.task().giveTo(executor);
    assertThat(executor.shutdownNow()).as("tasks returned").hasSize(2);
    t.awaitTermination(executor);
    assertThat(first.runs() + second.runs()).as("runs of returned tasks").isZero();
  }

  @Rule("What shutdownNow returns are the caller's own tasks, unwrapped and in their order")
  static void shutdownNow_returnsTheCallersOwnTasks(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    t.occupy(executor);
    List<Runnable> queued = List.of(t.task().giveTo(executor), t.task().giveTo(executor));
    // To return too few breaks shutdownNow_returnsTheBacklog.
    List<Runnable> returned = executor.shutdownNow();
    assertThat(returned).as("tasks returned").isSubsetOf(queued);
    assertThat(returned.stream().map(queued::indexOf).toList()).as("their places").isSorted();
  }

  @Rule("A task that a worker is taking as shutdownNow comes is run or returned")
  static void shutdownNow_whileTaking_losesNoTask(PoolTrial t) {
    for (int round = 0; round < ROUNDS; round++) {
      ExecutorService executor = t.executor(2, 2);
      AtomicInteger ran = new AtomicInteger();
      for (int i = 0; i < 200; i++) {
        executor.execute(ran::incrementAndGet);
      }
      int returned = executor.shutdownNow().size();
      t.awaitTermination(executor);
      assertThat(ran.get() + returned).as("tasks run or returned").isEqualTo(200);
    }
  }

  @Rule(
      value =
          "A sleeping task that is submitted during shutdownNow is interrupted, returned"
              + " or rejected",
      queues = ANY)
  static void shutdownNow_againstASleeper_terminates(PoolTrial t) throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      ExecutorService executor = t.executor(round % 2, 1);
      RecordedTask sleeper = t.blocker();
      AtomicInteger refused = new AtomicInteger();
      t.race(
          () -> {
            try {
              executor.execute(sleeper);
            } catch (RejectedExecutionException e) {
              refused.incrementAndGet();
            }
          },
          () -> refused.addAndGet(executor.shutdownNow().size()));
      t.awaitTermination(executor);
      assertThat(sleeper.runs() + refused.get()).as("fates of the task").isOne();
    }
  }

  @Rule("shutdown after shutdownNow does not bring the queue back to life")
  @RequiredFeatures(QUEUE)
  static void shutdown_afterShutdownNow_staysStopped(PoolTrial t) {
    PoolConfig config = t.config(1, 1);
    ExecutorService executor = t.executor(config);
    Semaphore gate = new Semaphore(0);
    executor.execute(gate::acquireUninterruptibly);
    t.await("the task starts", gate::hasQueuedThreads);
    executor.shutdownNow();
    executor.shutdown();
    RecordedTask smuggled = t.task();
    config.queue().add(smuggled);
    gate.release();
    t.awaitTermination(executor);
    assertThat(smuggled.runs()).as("runs of a task queued after the stop").isZero();
  }

  @Rule(value = "isTerminating is true between shutdown and termination", queues = ANY)
  @RequiredFeatures(MANAGEMENT)
  static void isTerminating_followsTheState(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(1, 1);
    RecordedTask busy = t.occupy(pool);
    assertThat(pool.isTerminating()).isFalse();
    pool.shutdown();
    assertThat(pool.isTerminating()).isTrue();
    busy.release();
    t.awaitTermination(pool);
    assertThat(pool.isTerminating()).isFalse();
    assertThat(pool.getPoolSize()).isZero();
  }

  @Rule("Removing the last queued task lets a pool without workers terminate")
  @RequiredFeatures({QUEUE, MANAGEMENT})
  static void remove_ofTheLastTask_terminates(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(1, 1);
    RecordedTask smuggled = t.task();
    pool.getQueue().add(smuggled);
    pool.shutdown();
    assertThat(pool.isTerminated()).isFalse();
    assertThat(pool.remove(smuggled)).isTrue();
    t.awaitTermination(pool);
  }
}
