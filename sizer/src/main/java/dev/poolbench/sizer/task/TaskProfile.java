package dev.poolbench.sizer.task;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.search.ThroughputLimit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The times and the throughput limit of a user's tasks, from closed-loop runs before any trial.
 *
 * @param model their times where they do not hinder each other, for the estimate
 * @param toRun puts a real task in the place of one from the model
 */
public record TaskProfile(
    Targets targets,
    Tasks model,
    Function<Arrival<Work>, Arrival<?>> toRun,
    ThroughputLimit limit,
    List<String> findings) {
  private static final int WARM_UP_SECONDS = 2;
  private static final int TASKS_FOR_A_WORKER = 10;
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
        scaling.findings());
  }

  private static ScalingCurve scalingOf(UsersTasks tasks, Targets targets, double rate, int cores)
      throws InterruptedException {
    List<ClosedLoopRun.Result> steps = new ArrayList<>();
    for (int workers = 1; ; workers *= 2) {
      System.err.println("Running flat out on " + workers + " workers");
      long wanted = (long) TASKS_FOR_A_WORKER * workers;
      steps.add(
          ClosedLoopRun.run(tasks, workers, (seconds, done) -> seconds >= 1 && done >= wanted));
      ScalingCurve scaling = new ScalingCurve(List.copyOf(steps), cores);
      boolean tooSlowAlone = steps.get(0).meanSeconds() * 1e9 > targets.loosest().p99().toNanos();
      if (scaling.isKnownFor(rate) || tooSlowAlone) {
        return scaling;
      }
    }
  }
}
