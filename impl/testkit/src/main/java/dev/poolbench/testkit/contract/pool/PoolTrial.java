package dev.poolbench.testkit.contract.pool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/** One scenario's pools, tasks and threads. Closing it checks that all of them come to an end. */
public final class PoolTrial extends Trial {
  /** A keep-alive time that a scenario can wait out. */
  static final Duration SHORT_KEEP_ALIVE = Duration.ofMillis(5);

  private static final int AMPLE_CAPACITY = 4096;

  final RecordingThreads threads = new RecordingThreads();

  private final PoolFactory factory;
  private final QueueFactory queues;
  private final List<ExecutorService> executors = new ArrayList<>();
  private final Queue<RecordedTask> tasks = new ConcurrentLinkedQueue<>();

  public PoolTrial(PoolFactory factory, QueueFactory queues, Duration timeout) {
    super("executor", timeout);
    this.factory = factory;
    this.queues = queues;
  }

  /** The scenarios that take a trial of this class. */
  public static List<Scenario> scenarios() {
    return Scenario.declaredIn(
        AdmissionRules.class,
        RejectionRules.class,
        ShutdownRules.class,
        InterruptRules.class,
        WorkerRules.class,
        FailureRules.class,
        HookRules.class,
        ManagementRules.class);
  }

  boolean has(Feature feature) {
    return factory.features().contains(feature);
  }

  /** A queue that no scenario fills, unless it is synchronous. */
  BlockingQueue<Runnable> queue() {
    return queue(queues.canBeUnbounded() ? QueueFactory.UNBOUNDED : AMPLE_CAPACITY);
  }

  BlockingQueue<Runnable> queue(int capacity) {
    return queues.create(capacity);
  }

  PoolConfig config(int core, int max) {
    return config(core, max, queue());
  }

  PoolConfig config(int core, int max, BlockingQueue<Runnable> queue) {
    return new PoolConfig(core, max, queue).threadFactory(threads);
  }

  ExecutorService executor(int core, int max) {
    return executor(config(core, max));
  }

  ExecutorService executor(PoolConfig config) {
    ExecutorService executor = factory.create(config);
    executors.add(executor);
    return executor;
  }

  ThreadPoolExecutor pool(int core, int max) {
    return pool(config(core, max));
  }

  ThreadPoolExecutor pool(PoolConfig config) {
    return (ThreadPoolExecutor) executor(config);
  }

  /** A task that returns at once. */
  RecordedTask task() {
    return blocker().release();
  }

  /** A task that waits until it is released or interrupted. */
  RecordedTask blocker() {
    RecordedTask task = new RecordedTask(this);
    tasks.add(task);
    return task;
  }

  /** Keeps one worker busy. */
  RecordedTask occupy(Executor executor) {
    return blocker().giveTo(executor).awaitStart();
  }

  List<RecordedTask> occupy(Executor executor, int workers) {
    return Stream.generate(() -> occupy(executor)).limit(workers).toList();
  }

  /** Submits tasks until the queue is full. Every worker must be busy. */
  List<RecordedTask> fill(Executor executor, BlockingQueue<Runnable> queue) {
    return Stream.generate(() -> task().giveTo(executor)).limit(queue.remainingCapacity()).toList();
  }

  /** Takes an idle pool to its maximum size, and returns the tasks that keep it there. */
  List<RecordedTask> saturate(Executor executor, PoolConfig config) {
    List<RecordedTask> blockers = new ArrayList<>(occupy(executor, config.core()));
    fill(executor, config.queue());
    blockers.addAll(occupy(executor, config.max() - config.core()));
    return blockers;
  }

  /** Runs two actions at about the same moment. */
  void race(Runnable one, Runnable other) throws InterruptedException, ExecutionException {
    AtomicInteger arrivals = new AtomicInteger();
    FutureTask<?> second =
        new FutureTask<>(
            () -> {
              meet(arrivals, 1);
              other.run();
            },
            true);
    new Thread(second).start();
    meet(arrivals, 1);
    one.run();
    second.get();
  }

  /** A barrier for two threads that lets both go within nanoseconds, which parking would not. */
  @SuppressWarnings("ThreadPriorityCheck") // On one CPU the other thread must get a turn.
  static void meet(AtomicInteger arrivals, int meeting) {
    arrivals.incrementAndGet();
    while (arrivals.get() < 2 * meeting) {
      Thread.yield();
    }
  }

  <T> T get(Future<T> future) throws InterruptedException, ExecutionException {
    await("the task's future is done", future::isDone);
    return future.get();
  }

  /** The executor must reject the task. The situation is worded to follow "execute". */
  void expectRejection(String situation, Executor executor, Runnable task) {
    Thrown.expect(
        RejectedExecutionException.class, "execute " + situation, () -> executor.execute(task));
  }

  void shutDownAndAwait(ExecutorService executor) {
    executor.shutdown();
    awaitTermination(executor);
  }

  void awaitTermination(ExecutorService executor) {
    try {
      if (!executor.awaitTermination(timeout.toNanos(), NANOSECONDS)) {
        throw overdue("the executor terminates", null);
      }
    } catch (InterruptedException e) {
      throw new AssertionError("interrupted while waiting for termination", e);
    }
  }

  /** Waits until every pool thread is parked, which a synchronous queue needs to take a task. */
  void awaitIdle() {
    await("the workers are idle", threads::allParked);
  }

  /** Waits until exactly this many threads are alive, and stay so for several keep-alive times. */
  void awaitSteadyThreads(int count) {
    Duration steady = SHORT_KEEP_ALIVE.multipliedBy(8);
    await("exactly " + count + " threads remain", () -> threads.alive() == count, steady);
  }

  void await(String expectation, Callable<Boolean> condition) {
    await(expectation, condition, Duration.ZERO);
  }

  private void await(String expectation, Callable<Boolean> condition, Duration steadyFor) {
    try {
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(1))
          .atMost(timeout)
          .during(steadyFor)
          .until(condition);
    } catch (ConditionTimeoutException e) {
      throw overdue(expectation, e);
    }
  }

  private AssertionError overdue(String expectation, @Nullable Throwable cause) {
    String death =
        threads.uncaught.stream()
            .filter(thrown -> !isPlanted(thrown))
            .findFirst()
            .map(thrown -> "; a worker died, as " + Thrown.describe(thrown))
            .orElse("");
    return new AssertionError(
        "expected within " + timeout.toMillis() + " ms: " + expectation + death, cause);
  }

  private static boolean isPlanted(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .limit(1)
        .anyMatch(frame -> frame.getClassName().startsWith(PoolTrial.class.getPackageName()));
  }

  @Override
  public void close() {
    tasks.forEach(RecordedTask::release);
    executors.forEach(ExecutorService::shutdownNow);
    executors.forEach(this::awaitTermination);
    await("no thread outlives its executor", () -> threads.alive() == 0);
    if (tasks.stream().anyMatch(task -> task.runs() > 1)) {
      throw new AssertionError("a task ran more than once");
    }
  }
}
