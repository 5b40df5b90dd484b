package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** Which tasks see an interrupt. */
final class InterruptRules {
  private InterruptRules() {}

  @Rule(value = "shutdown does not interrupt a running task", queues = ANY)
  static void shutdown_sparesRunningTasks(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    RecordedTask busy = t.occupy(executor);
    executor.shutdown();
    assertThat(busy.release().awaitFinish().sawInterrupt()).as("interrupted").isFalse();
  }

  @Rule(value = "shutdownNow interrupts every running task", queues = ANY)
  static void shutdownNow_interruptsRunningTasks(PoolTrial t) {
    ExecutorService executor = t.executor(2, 2);
    List<RecordedTask> busy = t.occupy(executor, 2);
    executor.shutdownNow();
    busy.forEach(RecordedTask::awaitFinish);
  }

  @Rule(value = "A task that calls shutdown is not interrupted", queues = ANY)
  static void shutdown_fromATask_sparesThatTask(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    assertSparesItsCaller(t, executor, executor::shutdown);
  }

  @Rule(value = "The setters interrupt no running task, not even their caller", queues = ANY)
  @RequiredFeatures(MANAGEMENT)
  static void setters_spareRunningTasks(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(2, 2);
    RecordedTask bystander = t.occupy(pool);
    assertSparesItsCaller(
        t,
        pool,
        () -> {
          pool.setCorePoolSize(0);
          pool.setMaximumPoolSize(1);
          pool.setKeepAliveTime(1, SECONDS);
          pool.allowCoreThreadTimeOut(true);
        });
    assertThat(bystander.release().awaitFinish().sawInterrupt()).as("interrupted").isFalse();
  }

  @Rule("An interrupt flag that one task leaves set does not reach the next")
  static void interrupt_leftByATask_isCleared(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    RecordedTask busy = t.occupy(executor);
    executor.execute(() -> Thread.currentThread().interrupt());
    RecordedTask next = t.task().giveTo(executor);
    busy.release();
    assertThat(next.awaitFinish().sawInterrupt()).as("the next task was interrupted").isFalse();
  }

  @Rule(value = "An idle worker survives a stray interrupt", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void interrupt_ofAnIdleWorker_isIgnored(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    Thread worker = t.task().giveTo(executor).awaitFinish().thread();
    t.awaitIdle();
    worker.interrupt();
    t.awaitIdle();
    assertThat(t.task().giveTo(executor).awaitFinish().sawInterrupt()).as("interrupted").isFalse();
  }

  @Rule(value = "A task that starts after shutdownNow is interrupted too", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void shutdownNow_beforeAWorkerRuns_stillInterrupts(PoolTrial t) {
    Semaphore gate = new Semaphore(0);
    ThreadFactory late =
        worker ->
            t.threads.newThread(
                () -> {
                  gate.acquireUninterruptibly();
                  Thread.interrupted();
                  worker.run();
                });
    ExecutorService executor = t.executor(t.config(1, 1).threadFactory(late));
    RecordedTask sleeper = t.blocker().giveTo(executor);
    int returned = executor.shutdownNow().size();
    gate.release(t.threads.made());
    t.awaitTermination(executor);
    assertThat(sleeper.runs() + returned).as("fates of the task").isOne();
  }

  private static void assertSparesItsCaller(PoolTrial t, Executor executor, Runnable call) {
    RecordedTask rest = t.task();
    executor.execute(
        () -> {
          call.run();
          rest.run();
        });
    assertThat(rest.awaitFinish().sawInterrupt()).as("the calling task was interrupted").isFalse();
  }
}
