package dev.poolbench.sizer.task;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.PoolRequest;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.search.ThroughputLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The times and the throughput limit of a user's tasks, from closed-loop runs before any trial.
 *
 * @param model their times where they do not hinder each other, for the estimate
 * @param toRun puts a real task in the place of one from the model
 * @param nesting how many tasks of one request can be waiting for its other tasks
 */
public record TaskProfile(
    Targets targets,
    Tasks model,
    Function<Arrival<Work>, Arrival<?>> toRun,
    ThroughputLimit limit,
    int nesting,
    List<String> findings) {
  private static final int WARM_UP_SECONDS = 2;
  private static final int TASKS_FOR_A_WORKER = 10;
  private static final int REQUESTS_DRAWN = 100;
  private static final Duration STALL = Duration.ofMillis(500);
  private static final int WANTED_SAMPLES = 2000;
  private static final int MOST_SAMPLING_SECONDS = 10;

  public static TaskProfile of(UsersTasks tasks, Targets given, double rate, int cores)
      throws InterruptedException {
    System.err.println("Warming the tasks up");
    ClosedLoopRun.run(tasks, 1, (seconds, done) -> seconds >= WARM_UP_SECONDS);
    ScalingCurve scaling = scalingOf(tasks, given, rate, cores);

    double busy = rate * scaling.steps().get(0).meanSeconds();
    int unhindered = (int) Math.max(1, Math.min(scaling.usefulWorkers() / 2.0, Math.ceil(busy)));
    System.err.println("Timing the tasks on " + unhindered + " workers");
    List<ClosedLoopRun.Sample> samples =
        ClosedLoopRun.run(
                tasks,
                unhindered,
                (seconds, done) -> seconds >= (done >= WANTED_SAMPLES ? 1 : MOST_SAMPLING_SECONDS))
            .samples();

    Targets targets =
        given.forKinds(samples.stream().map(ClosedLoopRun.Sample::kind).distinct().toList());
    Map<String, Integer> groups = new HashMap<>();
    return new TaskProfile(
        targets,
        (nanos, random) -> {
          ClosedLoopRun.Sample sample = samples.get(random.nextInt(samples.size()));
          return new Arrival<>(
              nanos, groups.computeIfAbsent(sample.kind(), targets::groupOf), sample.work());
        },
        planned -> {
          UsersTasks.ReadyTask made = tasks.next();
          return new Arrival<>(
              planned.nanos(), groups.computeIfAbsent(made.kind(), targets::groupOf), made.task());
        },
        scaling.limit(),
        nestingOf(tasks, samples),
        scaling.findings());
  }

  /** If no parent was seen to wait, a task may still wait for another's, so each kind is tried. */
  private static int nestingOf(UsersTasks tasks, List<ClosedLoopRun.Sample> samples) {
    if (tasks.probe().mostWaitingParents() > 0) {
      return tasks.probe().mostWaitingParents();
    }
    double longest =
        samples.stream()
            .mapToDouble(it -> it.work().nanos() * (1 + it.work().workers()))
            .max()
            .orElse(0);
    Duration onOneWorker = STALL.plusNanos(Math.round(2 * longest));
    Set<String> tried = new HashSet<>();
    int nesting = 0;
    for (int i = 0; i < REQUESTS_DRAWN; i++) {
      UsersTasks.ReadyTask made = tasks.next();
      if (made.task() instanceof PoolRequest request && tried.add(made.kind())) {
        nesting = Math.max(nesting, tasks.probe().nesting(request, onOneWorker));
      }
    }
    return nesting;
  }

  private static ScalingCurve scalingOf(UsersTasks tasks, Targets targets, double rate, int cores)
      throws InterruptedException {
    List<ClosedLoopRun.Result> steps = new ArrayList<>();
    for (int workers = 1; ; workers *= 2) {
      System.err.println("Running as many tasks as " + workers + " workers can take");
      long wanted = (long) TASKS_FOR_A_WORKER * workers;
      steps.add(
          ClosedLoopRun.run(tasks, workers, (seconds, done) -> seconds >= 1 && done >= wanted));
      ScalingCurve scaling = new ScalingCurve(List.copyOf(steps), cores);
      boolean tooSlowAlone = steps.get(0).meanSeconds() * 1e9 > targets.loosest().p99().toNanos();
      // Each request takes several threads, so going on would exhaust the machine.
      boolean enoughRequests = tasks.probe().wasUsed() && scaling.isFarAbove(rate);
      if (scaling.isKnownFor(rate) || tooSlowAlone || enoughRequests) {
        return scaling;
      }
    }
  }
}
