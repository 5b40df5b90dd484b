package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;
import static java.util.concurrent.Executors.callable;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.monitor.Settings;
import dev.poolbench.monitor.Snapshot;
import dev.poolbench.reject.RejectionPolicy;
import dev.poolbench.stress.program.Job.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every public operation of a pool, as a step that records its effect. */
final class PoolSteps {
  private interface Batch {
    /** Returns the tasks' futures, if it has them. */
    List<Future<Object>> invoke(ThreadPoolExecutor pool, List<Callable<Object>> tasks)
        throws Exception;
  }

  /** The steps of one kind. */
  private final List<Step<PoolFixture>> steps = new ArrayList<>();

  private PoolSteps() {}

  /** The steps by kind, with or without those that only {@code ThreadPool} has. */
  static List<List<Step<PoolFixture>>> kinds(boolean ours) {
    return List.of(
        new PoolSteps().executing(),
        new PoolSteps().submitting(),
        new PoolSteps().withdrawing(),
        new PoolSteps().setting(ours),
        new PoolSteps().ending(ours),
        new PoolSteps().watching(ours));
  }

  private List<Step<PoolFixture>> executing() {
    for (Kind kind : Kind.values()) {
      give("execute(%s)", kind, ThreadPoolExecutor::execute);
    }
    return steps;
  }

  private List<Step<PoolFixture>> submitting() {
    for (Kind kind : List.of(Kind.QUICK, Kind.BLOCKING, Kind.THROWING)) {
      give("submit(%s)", kind, (pool, job) -> job.future = pool.submit(job));
      give("submit(%s, result)", kind, (pool, job) -> job.future = pool.submit(job, 1));
      give("submit(%s callable)", kind, (pool, job) -> job.future = pool.submit(callable(job)));
    }
    step(
        "invokeAll(two)",
        (s, actor) ->
            actor.waitingUntil(s.futuresEnd, () -> invoke(s, ThreadPoolExecutor::invokeAll)));
    step(
        "invokeAll(two, 50 us)",
        (s, actor) -> invoke(s, (pool, tasks) -> pool.invokeAll(tasks, 50, MICROSECONDS)));
    // Only with a time limit: whoever gets its task back cannot reach the future that it awaits.
    step("invokeAny(two, 50 us)", (s, actor) -> invoke(s, PoolSteps::invokeAnyBriefly));
    return steps;
  }

  private List<Step<PoolFixture>> withdrawing() {
    step("cancel(false) the latest", (s, actor) -> cancel(s.latest, false));
    step("cancel(true) the latest", (s, actor) -> cancel(s.latest, true));
    step("get() the latest", PoolSteps::awaitLatest);
    step("remove(the oldest)", (s, actor) -> remove(s, s.pool.getQueue().peek()));
    step(
        "remove(the latest)",
        (s, actor) -> {
          Job job = s.latest;
          remove(s, job == null ? null : job.asQueued());
        });
    step("purge()", (s, actor) -> s.pool.purge());
    step(
        "getQueue().poll(), purge()",
        (s, actor) -> {
          Runnable task = s.pool.getQueue().poll();
          if (task != null) {
            s.outcomes.noteHandedBack(task, "polled");
          }
          // A pool that is shut down does not notice by itself that its queue was emptied.
          s.pool.purge();
        });
    return steps;
  }

  private List<Step<PoolFixture>> setting(boolean ours) {
    for (int size : List.of(0, 1, 2, 3)) {
      set("setCorePoolSize(" + size + ")", s -> s.pool.setCorePoolSize(size));
    }
    for (int size : List.of(1, 2, 3)) {
      set(
          "setMaximumPoolSize(" + size + ")",
          s -> {
            s.expectMax(size);
            s.pool.setMaximumPoolSize(size);
          });
    }
    for (boolean allowed : List.of(true, false)) {
      set("allowCoreThreadTimeOut(" + allowed + ")", s -> s.pool.allowCoreThreadTimeOut(allowed));
    }
    for (RejectionPolicy policy : List.of(RejectionPolicy.ABORT, RejectionPolicy.DISCARD_OLDEST)) {
      set(
          "setRejectedExecutionHandler(" + policy + ")",
          s -> s.pool.setRejectedExecutionHandler(PoolSetup.reporting(policy, s)));
    }
    set("setKeepAliveTime(1 ns)", s -> s.pool.setKeepAliveTime(1, NANOSECONDS));
    set("setKeepAliveTime(1 h)", s -> s.pool.setKeepAliveTime(1, HOURS));
    set("setThreadFactory(another)", s -> s.pool.setThreadFactory(s::newThread));
    set("prestartCoreThread()", s -> s.pool.prestartCoreThread());
    set("prestartAllCoreThreads()", s -> s.pool.prestartAllCoreThreads());
    if (ours) {
      reconfiguring();
    }
    return steps;
  }

  private void reconfiguring() {
    set(
        "whenFull(resize(3, 3)), execute(blocking), withdraw",
        s -> {
          s.expectMax(3);
          Runnable withdraw = s.ours().whenFull(max -> s.ours().resize(3, 3));
          s.give(Kind.BLOCKING, ThreadPoolExecutor::execute);
          withdraw.run();
        });
    for (int max : List.of(1, 2, 3)) {
      for (int core : List.of(0, max)) {
        set(
            "resize(%d, %d)".formatted(core, max),
            s -> {
              s.expectMax(max);
              s.ours().resize(core, max);
            });
      }
      int capacity = 4 - max;
      set(
          "reconfigure(sizes 1 and %d, capacity %d, 1 ns, BLOCK)".formatted(max, capacity),
          s -> {
            s.expectMax(max);
            s.expectCapacity(capacity);
            RejectedExecutionHandler block = PoolSetup.reporting(RejectionPolicy.BLOCK, s);
            Settings wanted = new Settings(1, max, PoolSetup.AT_ONCE, capacity, block);
            s.ours().reconfigure(now -> wanted);
          });
    }
  }

  private List<Step<PoolFixture>> ending(boolean ours) {
    step("shutdown()", (s, actor) -> s.pool.shutdown());
    step("shutdownNow()", (s, actor) -> s.shutdownNow());
    step(
        "awaitTermination(1 h)",
        (s, actor) -> actor.waitingUntil(s.poolEnds, () -> s.pool.awaitTermination(1, HOURS)));
    if (ours) {
      step("close()", (s, actor) -> actor.waitingUntil(s.poolEnds, s.ours()::close));
    }
    return steps;
  }

  private List<Step<PoolFixture>> watching(boolean ours) {
    step("interrupt a worker", (s, actor) -> s.interruptAWorker());
    step("every getter", (s, actor) -> readGetters(s.pool));
    if (ours) {
      step("snapshot(), settings()", (s, actor) -> readSnapshot(s));
      step("running()", (s, actor) -> readRunning(s));
      step("countFailure()", (s, actor) -> s.ours().countFailure());
      step("addTimingListeners(two)", (s, actor) -> listen(s));
      step(
          "whenTerminated(action)",
          (s, actor) -> {
            s.pendingTerminationActions.incrementAndGet();
            s.ours().whenTerminated(s.pendingTerminationActions::decrementAndGet);
          });
    }
    return steps;
  }

  private void step(String text, Step.Body<PoolFixture> body) {
    steps.add(new Step<>(text, body));
  }

  private void give(String format, Kind kind, BiConsumer<ThreadPoolExecutor, Job> submission) {
    step(
        format.formatted(kind.name().toLowerCase(Locale.ROOT)),
        (s, actor) -> s.give(kind, submission));
  }

  private void set(String text, Consumer<PoolFixture> change) {
    step(
        text,
        (s, actor) -> {
          try {
            change.accept(s);
          } catch (IllegalArgumentException refused) {
            // It clashes with the settings of the moment.
          }
        });
  }

  private static void invoke(PoolFixture s, Batch batch) throws Exception {
    List<Job> jobs = List.of(s.newJob(Kind.BLOCKING), s.newJob(Kind.QUICK));
    // A batch cancels its own tasks when it is rejected, out of time or has its answer.
    jobs.forEach(job -> job.cancelled = true);
    try {
      List<Future<Object>> futures =
          batch.invoke(s.pool, jobs.stream().map(job -> callable(job)).toList());
      for (int i = 0; i < futures.size(); i++) {
        jobs.get(i).future = futures.get(i);
      }
    } catch (RejectedExecutionException | ExecutionException | TimeoutException e) {
      // All are ways for a batch to end.
    }
  }

  private static List<Future<Object>> invokeAnyBriefly(
      ThreadPoolExecutor pool, List<Callable<Object>> tasks) throws Exception {
    pool.invokeAny(tasks, 50, MICROSECONDS);
    return List.of();
  }

  private static void cancel(@Nullable Job job, boolean interrupt) {
    Future<?> future = job == null ? null : job.future;
    if (job != null && future != null) {
      job.cancelled = true;
      future.cancel(interrupt);
    }
  }

  private static void awaitLatest(PoolFixture s, ProgramThread actor) throws Exception {
    Job job = s.latest;
    Future<?> future = job == null ? null : job.future;
    try {
      if (future != null) {
        actor.waitingUntil(s.futuresEnd, future::get);
      }
    } catch (CancellationException | ExecutionException e) {
      // The future has ended.
    }
  }

  private static void remove(PoolFixture s, @Nullable Runnable task) {
    if (task != null && s.pool.remove(task)) {
      s.outcomes.noteHandedBack(task, "removed");
    }
  }

  @SuppressWarnings("ReturnValueIgnored") // Under a race, most may return anything.
  private static void readGetters(ThreadPoolExecutor pool) {
    long completed = pool.getCompletedTaskCount();
    boolean terminated = pool.isTerminated();
    require(!terminated || (pool.isShutdown() && !pool.isTerminating()), "the state went back");
    require(pool.getActiveCount() >= 0 && pool.getTaskCount() >= 0, "a count was negative");
    require(pool.getCompletedTaskCount() >= completed, "the count of completed tasks fell");
    pool.getThreadFactory();
    pool.getRejectedExecutionHandler();
    pool.toString();
  }

  private static void readRunning(PoolFixture s) {
    List<RunningTask> running = s.ours().running();
    require(
        running.stream().map(RunningTask::thread).distinct().count() == running.size(),
        "a worker was listed twice");
    require(running.stream().noneMatch(task -> task.age().isNegative()), "an age was negative");
  }

  private static void listen(PoolFixture s) {
    if (s.ours().snapshot().timings().isPresent()) {
      s.ours().addTimingListeners(wait -> {}, run -> {});
    }
  }

  private static void readSnapshot(PoolFixture s) {
    Snapshot snapshot = s.ours().snapshot();
    Settings settings = s.ours().settings();
    require(
        snapshot.coreSize() <= snapshot.maxSize() && settings.coreSize() <= settings.maxSize(),
        "the core size was above the maximum");
  }
}
