package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Tasks that throw, and threads that cannot start. */
final class FailureRules {
  private FailureRules() {}

  @Rule("A task that throws does not stop later ones, even during shutdown")
  static void throwingTask_strandsNoBacklog(PoolTrial t) {
    ExecutorService executor = t.executor(1, 1);
    RecordedTask busy = t.occupy(executor);
    executor.execute(FailureRules::throwingTask);
    RecordedTask next = t.task().giveTo(executor);
    executor.shutdown();
    busy.release();
    next.awaitFinish();
    t.awaitTermination(executor);
  }

  @Rule(value = "What a task throws reaches its thread's uncaught exception handler", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void throwingTask_reachesTheHandler(PoolTrial t) {
    Error planted = new Error("planted");
    t.executor(1, 1)
        .execute(
            () -> {
              throw planted;
            });
    t.await("the handler is called", () -> t.threads.uncaught.contains(planted));
  }

  @Rule(value = "A worker whose task throws dies and is replaced", queues = ANY)
  @RequiredFeatures({MANAGEMENT, THREAD_FACTORY})
  static void throwingTask_replacesItsWorker(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(1, 1);
    pool.execute(FailureRules::throwingTask);
    t.await("a second thread takes over", () -> t.threads.made() == 2 && t.threads.alive() == 1);
    assertThat(pool.getPoolSize()).isOne();
    assertThat(pool.getCompletedTaskCount()).isOne();
  }

  @Rule(value = "A thread factory that throws costs no worker slot", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void factoryThatThrows_isRolledBack(PoolTrial t) {
    assertRolledBack(t, FailureRules::outOfThreads);
  }

  @Rule(value = "A factory that returns a used thread costs no worker slot", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void threadAlreadyStarted_isRolledBack(PoolTrial t) {
    assertRolledBack(
        t,
        worker -> {
          Thread used = new Thread(() -> {});
          used.start();
          return used;
        });
  }

  @Rule(value = "An OutOfMemoryError from Thread.start costs no worker slot", queues = ANY)
  @RequiredFeatures(THREAD_FACTORY)
  static void startOutOfMemory_isRolledBack(PoolTrial t) {
    // No system can map this stack, so the JVM's own start fails. Java 25's pool never calls an
    // overridden start().
    assertRolledBack(t, worker -> new Thread(null, worker, "too big", 1L << 60));
  }

  @Rule("If the factory gives no thread, the task waits for a later worker")
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  @SuppressWarnings("NullAway")
  static void factoryThatDeclines_leavesTheTaskQueued(PoolTrial t) {
    AtomicBoolean declining = new AtomicBoolean(true);
    ThreadFactory factory = worker -> declining.get() ? null : t.threads.newThread(worker);
    ExecutorService executor = t.executor(t.config(1, 1).threadFactory(factory));
    RecordedTask waiting = t.task().giveTo(executor);
    declining.set(false);
    t.task().giveTo(executor).awaitFinish();
    waiting.awaitFinish();
  }

  @Rule(
      value = "When execute throws for want of a thread, the task is not left queued",
      inJdk = InJdk.BROKEN)
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  static void execute_thatThrows_leavesNothingQueued(PoolTrial t) {
    PoolConfig config = t.config(0, 1).threadFactory(FailureRules::outOfThreads);
    ExecutorService executor = t.executor(config);
    Thrown.expect(
        Throwable.class,
        "execute with a thread factory that throws",
        () -> executor.execute(t.task()));
    assertThat(config.queue()).as("the queue").isEmpty();
    t.shutDownAndAwait(executor);
  }

  @Rule(
      value = "A task that was queued for a worker which a shutdown then refuses still runs",
      inJdk = InJdk.BROKEN)
  @RequiredFeatures({QUEUE, THREAD_FACTORY})
  static void refusedWorker_strandsNoTask(PoolTrial t) {
    Queue<Runnable> meanwhile = new ConcurrentLinkedQueue<>();
    ThreadFactory slow =
        worker -> {
          Optional.ofNullable(meanwhile.poll()).ifPresent(Runnable::run);
          return t.threads.newThread(worker);
        };
    ExecutorService executor = t.executor(t.config(1, 1).threadFactory(slow));
    RecordedTask queued = t.task();
    meanwhile.add(
        () -> {
          queued.giveTo(executor);
          executor.shutdown();
        });

    try {
      executor.execute(t.task());
    } catch (RejectedExecutionException tooLate) {
      // This task may meet either fate. The one that was accepted meanwhile must run.
    }

    assertThat(meanwhile.isEmpty() && t.threads.alive() == 0 && queued.runs() == 0)
        .as("whether the queued task is left with no worker")
        .isFalse();
  }

  private static void assertRolledBack(PoolTrial t, ThreadFactory faulty) {
    AtomicReference<ThreadFactory> factory = new AtomicReference<>(t.threads);
    ExecutorService executor =
        t.executor(
            t.config(1, 1)
                .threadFactory(worker -> requireNonNull(factory.get()).newThread(worker)));
    // Only now, since some executors make threads as they are constructed.
    factory.set(faulty);
    RecordedTask first = t.task();
    boolean refused = catchThrowable(() -> executor.execute(first)) != null;
    factory.set(t.threads);
    t.task().giveTo(executor).awaitFinish();
    t.shutDownAndAwait(executor);
    // An executor that queues before it starts a worker has the task by then, and may yet run it.
    if (!refused || t.has(QUEUE)) {
      assertThat(first.runs()).as("runs of the first task").isEqualTo(refused ? 0 : 1);
    }
  }

  private static Thread outOfThreads(Runnable unused) {
    throw new OutOfMemoryError("planted");
  }

  private static void throwingTask() {
    throw new IllegalStateException("planted");
  }
}
