package dev.poolbench.sizer.task;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.ThroughputLimit;
import java.util.List;

/**
 * How many tasks get done as the workers double.
 *
 * @param steps from one worker up
 */
record ScalingCurve(List<ClosedLoopRun.Result> steps, int cores) {
  private static final double NOISE = 1.15;
  private static final double STILL_HELPING = 1.5;
  private static final double FULL_CORES = 0.8;
  private static final int FEWEST_WORKERS_TRIED = 64;
  private static final int LOADS_WORTH_KNOWING = 4;

  private ClosedLoopRun.Result last() {
    return steps.get(steps.size() - 1);
  }

  private double bestOfFirst(int count) {
    return steps.stream()
        .limit(count)
        .mapToDouble(ClosedLoopRun.Result::tasksPerSecond)
        .max()
        .orElse(0);
  }

  private double best() {
    return bestOfFirst(steps.size());
  }

  /** Two doublings gained nothing. After one alone, that could be chance. */
  boolean isFlat() {
    return steps.size() > 2 && best() < NOISE * bestOfFirst(steps.size() - 2);
  }

  boolean isFarAbove(double rate) {
    return best() >= LOADS_WORTH_KNOWING * rate;
  }

  boolean isKnownFor(double rate) {
    boolean farBeyond =
        last().workers() >= FEWEST_WORKERS_TRIED
            && isFarAbove(rate)
            && best() >= STILL_HELPING * bestOfFirst(steps.size() - 1);
    return isFlat() || farBeyond || 2 * last().workers() > PoolSizes.MOST_WORKERS;
  }

  /** The fewest workers that could reach the best rate, by Little's law, or that came close. */
  int usefulWorkers() {
    int cameClose =
        steps.stream()
            .filter(step -> NOISE * step.tasksPerSecond() >= best())
            .findFirst()
            .orElseThrow()
            .workers();
    return (int) Math.max(1, Math.min(cameClose, Math.round(best() * steps.get(0).meanSeconds())));
  }

  ThroughputLimit limit() {
    return isFlat() ? new ThroughputLimit(cores, best()) : ThroughputLimit.ofCores(cores);
  }

  List<String> findings() {
    String measured =
        steps.stream()
            .map(step -> step.workers() + ": " + Figures.of(step.tasksPerSecond()))
            .collect(joining(", ", "The most tasks a second, by the number of workers: ", "."));
    if (!isFlat()) {
      return List.of("No limit showed up to %d workers.".formatted(last().workers()), measured);
    }
    String cause =
        last().busyCores() >= FULL_CORES * cores
            ? "The limit is the CPU: %.1f of %d cores were busy."
                .formatted(last().busyCores(), cores)
            : last().usualPlace().contains(RequestProbe.class.getName())
                ? "The limit is a lock, a connection limit or the like."
                : "The limit is a lock, a connection limit or the like. With %d workers, they were mostly %s."
                    .formatted(last().workers(), last().usualPlace());
    return List.of(
        "More workers stop helping at about %d, and %s tasks a second. %s"
            .formatted(usefulWorkers(), Figures.of(best()), cause),
        measured);
  }
}
