package dev.poolbench.sizer.search;

import static dev.poolbench.sizer.search.PoolSizes.MOST_WORKERS;
import static dev.poolbench.sizer.search.SizingProblem.SPARE_LOAD;

import dev.poolbench.sizer.load.LoadResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The fewest workers that simulation finds enough, on all the traffic and on its hardest stretch.
 *
 * @param stretch what real trials are to play
 * @param goals the p99 that each group must keep to there
 */
record WorkerEstimate(
    PoolSizes sizes, SizingProblem whole, SizingProblem stretch, List<Long> goals) {
  /** Empty if no number of workers is enough. */
  static Optional<WorkerEstimate> of(SizingProblem workload, int pools, Trials trials) {
    PoolSizes keepingUp =
        PoolSizes.unbounded(pools, 1).withNesting(trials.takesCapacity() ? trials.nesting() : 0);
    for (int pool = 0; pool < pools; pool++) {
      double busy =
          keepingUp.servedBy(pool, workload.groups()).stream()
              .mapToDouble(TaskGroup::busyWorkers)
              .sum();
      keepingUp = keepingUp.withWorkers(pool, (int) (busy * SPARE_LOAD) + 1);
    }
    return atLeast(
            keepingUp, workload, workload.groups().stream().map(TaskGroup::goalNanos).toList())
        .flatMap(sizes -> onHardestStretch(workload, sizes, trials));
  }

  /**
   * Whether a pool could go on for ever, with tasks as slow as in this trial. The trial alone
   * cannot tell, if it ends before a growing queue has reached a loose target.
   */
  boolean keepsUp(PoolSizes tried, int pool, double load, List<LoadResult> results) {
    double busy = 0;
    for (int group = 0; group < results.size(); group++) {
      if (tried.poolOf(group) == pool) {
        double planned = stretch.groups().get(group).meanNanos();
        double slowdown = planned == 0 ? 1 : results.get(group).service().getMean() / planned;
        busy += load * slowdown * whole.groups().get(group).busyWorkers();
      }
    }
    return busy < tried.workers(pool);
  }

  private static Optional<WorkerEstimate> onHardestStretch(
      SizingProblem whole, PoolSizes sizes, Trials trials) {
    SizingProblem stretch =
        SizingProblem.of(
            whole.traffic().hardestStretch(trials.length(), sizes, whole.groups()),
            whole.targets());
    // A stretch's tasks may be slower than the whole's. More workers cannot help, so its goal
    // rises.
    List<Long> goals = new ArrayList<>();
    for (int index = 0; index < whole.groups().size(); index++) {
      TaskGroup group = whole.groups().get(index);
      long own = stretch.groups().get(index).ownP99Nanos();
      goals.add(Math.max(group.goalNanos(), own + group.usableWaitNanos() / 4));
    }
    return atLeast(sizes, stretch, goals)
        .map(enough -> new WorkerEstimate(enough, whole, stretch, goals));
  }

  private static Optional<PoolSizes> atLeast(
      PoolSizes fewest, SizingProblem workload, List<Long> goals) {
    PoolSizes found = fewest;
    for (int index = 0; index < fewest.pools().size(); index++) {
      int pool = index;
      int workers =
          Bisection.leastNear(
              fewest.workers(pool) - 1,
              MOST_WORKERS + 1,
              count -> fits(workload, goals, fewest.withWorkers(pool, count), pool));
      if (workers > MOST_WORKERS) {
        return Optional.empty();
      }
      found = found.withWorkers(pool, workers);
    }
    return Optional.of(found);
  }

  private static boolean fits(SizingProblem workload, List<Long> goals, PoolSizes sizes, int pool) {
    List<Performance> figures = Simulation.of(workload, SPARE_LOAD, sizes);
    return IntStream.range(0, goals.size())
        .filter(group -> sizes.poolOf(group) == pool)
        .allMatch(
            group ->
                figures.get(group).p99Nanos() <= goals.get(group)
                    && figures.get(group).rejected() <= Performance.RARELY_REJECTED);
  }
}
