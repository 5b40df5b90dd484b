package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static dev.poolbench.testkit.contract.QueueRequirement.FILLABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** How a task gets to a worker. */
final class AdmissionRules {
  private AdmissionRules() {}

  @Rule("Every accepted task runs exactly once")
  static void execute_manyTasks_runsEachOnce(PoolTrial t) throws Exception {
    ExecutorService executor = t.executor(2, 2);
    AtomicIntegerArray runs = new AtomicIntegerArray(2_000);
    IntConsumer submit = i -> executor.execute(() -> runs.incrementAndGet(i));
    t.race(
        () -> IntStream.range(0, 1_000).forEach(submit),
        () -> IntStream.range(1_000, 2_000).forEach(submit));
    t.shutDownAndAwait(executor);
    assertThat(IntStream.range(0, runs.length()).map(runs::get).distinct())
        .as("runs per task")
        .containsOnly(1);
  }

  @Rule(value = "A null task is refused with NullPointerException", queues = ANY)
  @SuppressWarnings("NullAway")
  static void execute_null_throws(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    Thrown.expect(NullPointerException.class, "execute(null)", () -> executor.execute(null));
  }

  @Rule("Futures carry each task's result or failure")
  static void submitAndInvoke_completeTheirFutures(PoolTrial t) throws Exception {
    ExecutorService executor = t.executor(2, 2);
    Callable<Integer> failing =
        () -> {
          throw new IOException("planted");
        };
    assertThat(t.get(executor.submit(() -> 1))).isEqualTo(1);
    Future<Integer> failed = executor.submit(failing);
    assertThat(
            Thrown.expect(
                ExecutionException.class, "get of a task that threw", () -> t.get(failed)))
        .hasRootCauseMessage("planted");
    assertThat(executor.invokeAny(List.of(failing, () -> 2))).isEqualTo(2);
    assertThat(executor.<Integer>invokeAll(List.of(() -> 3, () -> 4))).allMatch(Future::isDone);
  }

  @Rule("A task can submit another")
  static void execute_fromATask_runs(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    RecordedTask inner = t.task();
    executor.execute(() -> executor.execute(inner));
    inner.awaitFinish();
  }

  @Rule(
      value = "Below the core size a task gets a new worker, even if others are idle",
      queues = ANY)
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  static void execute_belowCore_startsAWorker(PoolTrial t) {
    ExecutorService executor = t.executor(2, 2);
    RecordedTask first = t.task().giveTo(executor).awaitFinish();
    t.awaitIdle();
    RecordedTask second = t.task().giveTo(executor).awaitFinish();
    assertThat(second.thread()).isNotSameAs(first.thread());
  }

  @Rule(value = "At the core size an idle worker takes the task", queues = ANY)
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  static void execute_atCore_reusesAnIdleWorker(PoolTrial t) {
    ExecutorService executor = t.executor(1, 2);
    RecordedTask first = t.task().giveTo(executor).awaitFinish();
    t.awaitIdle();
    assertThat(t.task().giveTo(executor).awaitFinish().thread()).isSameAs(first.thread());
  }

  @Rule("Tasks wait, unwrapped, in the caller's queue and run in its order")
  @RequiredFeatures(QUEUE)
  static void execute_withBusyCore_queues(PoolTrial t) {
    PoolConfig config = t.config(1, 2);
    ExecutorService executor = t.executor(config);
    RecordedTask busy = t.occupy(executor);
    Queue<Integer> order = new ConcurrentLinkedQueue<>();
    List<Runnable> tasks = List.of(() -> order.add(1), () -> order.add(2), () -> order.add(3));
    tasks.forEach(executor::execute);
    assertThat(config.queue()).containsExactlyElementsOf(tasks);
    busy.release();
    t.await("the queued tasks run", () -> order.size() == 3);
    assertThat(order).containsExactly(1, 2, 3);
  }

  @Rule(value = "A full queue grows the pool to its maximum, and no further", queues = FILLABLE)
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  static void execute_withFullQueue_growsThenRejects(PoolTrial t) {
    PoolConfig config = t.config(1, 3, t.queue(2));
    ExecutorService executor = t.executor(config);
    t.saturate(executor, config);
    t.expectRejection("on a saturated pool", executor, t.task());
    assertThat(t.threads.alive()).as("threads").isEqualTo(3);
  }

  @Rule(value = "A pool with core size 0 still runs a task", queues = ANY)
  static void execute_withCoreZero_runs(PoolTrial t) {
    t.task().giveTo(t.executor(0, 1)).awaitFinish();
  }

  @Rule(value = "Workers come from the thread factory", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void workers_comeFromTheFactory(PoolTrial t) {
    RecordedTask task = t.task().giveTo(t.executor(1, 1)).awaitFinish();
    assertThat(t.threads.made(task.thread())).as("the factory made the thread").isTrue();
  }
}
