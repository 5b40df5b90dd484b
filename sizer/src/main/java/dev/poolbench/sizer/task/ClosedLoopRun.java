package dev.poolbench.sizer.task;

import static java.util.Map.Entry.comparingByValue;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.load.PoolRequest;
import dev.poolbench.sizer.load.ProcessCpu;
import dev.poolbench.sizer.load.Work;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Measures the throughput of some threads that each run one task after another. */
final class ClosedLoopRun {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int MOST_SAMPLES = 100_000;
  private static final int THREADS_LOOKED_AT = 32;
  private static final long LOOK_EVERY_MILLIS = 100;

  /** One task as it ran. */
  record Sample(String kind, Work work) {}

  /**
   * What the threads achieved.
   *
   * @param busyCores of the whole process, since a task's server may be in it
   * @param usualPlace where a thread was most often found, and whether it was blocked there
   */
  record Result(
      int workers,
      double tasksPerSecond,
      double busyCores,
      String usualPlace,
      List<Sample> samples) {
    double meanSeconds() {
      return workers / tasksPerSecond;
    }
  }

  /** Says when the threads have done enough. */
  interface StopCondition {
    boolean test(double seconds, long tasks);
  }

  private final UsersTasks tasks;
  private final List<Sample> samples = Collections.synchronizedList(new ArrayList<>());
  private final LongAdder completed = new LongAdder();
  private final LongAdder threadNanos = new LongAdder();
  private final CountDownLatch stop = new CountDownLatch(1);

  private ClosedLoopRun(UsersTasks tasks) {
    this.tasks = tasks;
  }

  static Result run(UsersTasks tasks, int workers, StopCondition enough)
      throws InterruptedException {
    return new ClosedLoopRun(tasks).measure(workers, enough);
  }

  private Result measure(int workers, StopCondition enough) throws InterruptedException {
    List<Thread> threads = Stream.generate(() -> new Thread(this::work)).limit(workers).toList();
    Duration cpuBefore = ProcessCpu.soFar();
    long start = System.nanoTime();
    threads.forEach(Thread::start);
    Map<String, Integer> places = new HashMap<>();
    do {
      MILLISECONDS.sleep(LOOK_EVERY_MILLIS);
      threads.stream()
          .limit(THREADS_LOOKED_AT)
          .forEach(thread -> places.merge(placeOf(thread), 1, Integer::sum));
    } while (!enough.test((System.nanoTime() - start) / 1e9, completed.sum()));
    double cores =
        (double) ProcessCpu.soFar().minus(cpuBefore).toNanos() / (System.nanoTime() - start);
    stop.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    // By each thread's own time, so that the last tasks' ragged end does not count as idleness.
    return new Result(
        workers,
        workers * 1e9 * completed.sum() / threadNanos.sum(),
        cores,
        Collections.max(places.entrySet(), comparingByValue()).getKey(),
        samples);
  }

  private static String placeOf(Thread thread) {
    return (thread.getState() == Thread.State.BLOCKED ? "blocked on a lock in " : "in ")
        + StackLocation.place(thread.getStackTrace());
  }

  private void work() {
    try {
      loop();
    } catch (BadInputException supplierFailed) {
      // The watchdog has it, and ends the sizing.
      stop.countDown();
    }
  }

  private void loop() {
    long start = System.nanoTime();
    do {
      UsersTasks.ReadyTask made = tasks.next();
      Work work =
          made.task() instanceof PoolRequest request
              ? tasks.probe().time(request)
              : time(made.task());
      // As a pool would, so that one task's flag does not fail the next.
      Thread.interrupted();
      completed.increment();
      if (samples.size() < MOST_SAMPLES) {
        samples.add(new Sample(made.kind(), work));
      }
    } while (stop.getCount() > 0);
    threadNanos.add(System.nanoTime() - start);
  }

  private static Work time(Runnable task) {
    long began = System.nanoTime();
    long cpuBefore = THREADS.getCurrentThreadCpuTime();
    task.run();
    long cpu = THREADS.getCurrentThreadCpuTime() - cpuBefore;
    long nanos = System.nanoTime() - began;
    return new Work(Math.min(cpu, nanos), Math.max(0, nanos - cpu));
  }
}
