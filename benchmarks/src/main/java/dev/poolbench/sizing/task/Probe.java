package dev.poolbench.sizing.task;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizing.Ceiling;
import dev.poolbench.sizing.Targets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a user's tasks show before any trial.
 *
 * @param model their times where they do not hinder each other, for the estimate
 * @param toRun puts a real task in the place of one from the model
 */
public record Probe(
    Targets targets,
    Tasks model,
    Function<Arrival<Work>, Arrival<?>> toRun,
    Ceiling ceiling,
    List<String> findings) {
  private static final int WARM_UP_SECONDS = 2;
  private static final int TASKS_FOR_A_WORKER = 10;
  private static final int WANTED_SAMPLES = 2000;
  private static final int MOST_SAMPLING_SECONDS = 10;

  public static Probe of(
      UsersTasks tasks, Targets given, double rate, int cores, Consumer<String> progress)
      throws InterruptedException {
    progress.accept("Warming the tasks up");
    FlatOut.run(tasks, 1, (seconds, done) -> seconds >= WARM_UP_SECONDS);
    Scaling scaling = scalingOf(tasks, given, rate, cores, progress);

    double busy = rate * scaling.steps().get(0).meanSeconds();
    int unhindered = (int) Math.max(1, Math.min(scaling.usefulWorkers() / 2.0, Math.ceil(busy)));
    progress.accept("Timing the tasks on " + unhindered + " workers");
    List<FlatOut.Sample> samples =
        FlatOut.run(
                tasks,
                unhindered,
                (seconds, done) -> seconds >= (done >= WANTED_SAMPLES ? 1 : MOST_SAMPLING_SECONDS))
            .samples();

    Targets targets =
        given.forKinds(samples.stream().map(FlatOut.Sample::kind).distinct().toList());
    Map<String, Integer> groups = new HashMap<>();
    return new Probe(
        targets,
        (nanos, random) -> {
          FlatOut.Sample sample = samples.get(random.nextInt(samples.size()));
          return new Arrival<>(
              nanos, groups.computeIfAbsent(sample.kind(), targets::groupOf), sample.work());
        },
        planned -> {
          UsersTasks.Made made = tasks.next();
          return new Arrival<>(
              planned.nanos(), groups.computeIfAbsent(made.kind(), targets::groupOf), made.task());
        },
        scaling.ceiling(),
        scaling.findings());
  }

  private static Scaling scalingOf(
      UsersTasks tasks, Targets targets, double rate, int cores, Consumer<String> progress)
      throws InterruptedException {
    List<FlatOut.Result> steps = new ArrayList<>();
    for (int workers = 1; ; workers *= 2) {
      progress.accept("Running flat out on " + workers + " workers");
      long wanted = (long) TASKS_FOR_A_WORKER * workers;
      steps.add(FlatOut.run(tasks, workers, (seconds, done) -> seconds >= 1 && done >= wanted));
      Scaling scaling = new Scaling(List.copyOf(steps), cores);
      boolean tooSlowAlone = steps.get(0).meanSeconds() * 1e9 > targets.loosest().p99().toNanos();
      if (scaling.isKnownFor(rate) || tooSlowAlone) {
        return scaling;
      }
    }
  }
}
