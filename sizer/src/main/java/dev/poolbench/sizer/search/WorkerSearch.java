package dev.poolbench.sizer.search;

import static dev.poolbench.sizer.search.PoolSizes.MOST_WORKERS;
import static dev.poolbench.sizer.search.Sizer.millis;
import static dev.poolbench.sizer.search.SizingProblem.SPARE_LOAD;

import dev.poolbench.sizer.load.LoadResult;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds by real trials the fewest workers that keep to the goals. It goes only upwards from the
 * estimate, since a short run can flatter a pool that is too small.
 */
record WorkerSearch(WorkerEstimate estimate, int cores, Trials trials) {
  static final int CONFIRMATIONS = 2;

  private static final int MOST_DOUBLINGS = 5;

  /** A task that computes for this share of its time needs about one worker for each core. */
  private static final double MOSTLY_COMPUTING = 0.7;

  /**
   * The workers to go on with.
   *
   * @param confirmed false if they missed the margin for noise, but the cores leave no better
   *     choice
   */
  record Found(PoolSizes sizes, boolean confirmed) {}

  <T> T run(Function<Found, T> whenFound, Function<SizingResult.Infeasible, T> otherwise) {
    PoolSizes sizes = estimate.sizes();
    int[] tooFew = sizes.indexes().map(pool -> estimate.sizes().workers(pool) - 1).toArray();
    int[] doublings = new int[tooFew.length];
    while (true) {
      List<LoadResult> worst = worstRunOf(sizes);
      int[] failing = failingGroups(sizes, worst).toArray();
      if (failing.length == 0) {
        return whenFound.apply(new Found(trimmed(sizes, tooFew), true));
      }
      if (hasAWorkerForEachCore(sizes)) {
        return whenFound.apply(new Found(sizes.withWorkers(0, workersForTheCores()), false));
      }
      for (int group : failing) {
        int pool = sizes.poolOf(group);
        if (doublings[pool] == MOST_DOUBLINGS
            || sizes.workers(pool) == MOST_WORKERS
            || worst.get(group).generatorFellBehind()) {
          return otherwise.apply(
              giveUp(sizes.workers(pool), worst.get(group), estimate.whole().groups().get(group)));
        }
      }
      for (int pool : IntStream.of(failing).map(sizes::poolOf).distinct().toArray()) {
        tooFew[pool] = sizes.workers(pool);
        int step = Math.max(1, estimate.sizes().workers(pool) / 10) << doublings[pool]++;
        sizes = sizes.withWorkers(pool, tooFew[pool] + step);
      }
    }
  }

  /** For tasks that mostly compute. The search then stops, since more workers only take turns. */
  private boolean hasAWorkerForEachCore(PoolSizes sizes) {
    SizingProblem work = estimate.whole();
    return sizes.pools().size() == 1
        && work.busyCores() >= MOSTLY_COMPUTING * work.busyWorkers()
        && sizes.workers(0) >= workersForTheCores();
  }

  private int workersForTheCores() {
    return (int) Math.round(cores * estimate.whole().busyWorkers() / estimate.whole().busyCores());
  }

  private PoolSizes trimmed(PoolSizes enough, int[] tooFew) {
    PoolSizes sizes = enough;
    for (int index = 0; index < tooFew.length; index++) {
      int pool = index;
      PoolSizes before = sizes;
      IntPredicate suffices = fewer -> isEnough(before.withWorkers(pool, fewer));
      sizes =
          before.withWorkers(pool, Bisection.least(tooFew[pool], before.workers(pool), suffices));
    }
    return sizes;
  }

  private List<LoadResult> worstRunOf(PoolSizes sizes) {
    List<LoadResult> result = trials.run(estimate.stretch(), SPARE_LOAD, sizes);
    for (int run = 1; run < CONFIRMATIONS && meetsGoals(sizes, result); run++) {
      result = trials.run(estimate.stretch(), SPARE_LOAD, sizes);
    }
    return result;
  }

  private boolean isEnough(PoolSizes sizes) {
    return meetsGoals(sizes, worstRunOf(sizes));
  }

  private boolean meetsGoals(PoolSizes sizes, List<LoadResult> results) {
    return failingGroups(sizes, results).findAny().isEmpty();
  }

  private IntStream failingGroups(PoolSizes sizes, List<LoadResult> results) {
    return IntStream.range(0, results.size())
        .filter(
            group -> {
              LoadResult result = results.get(group);
              return result.refused() > 0
                  || result.generatorFellBehind()
                  || !estimate.keepsUp(sizes, sizes.poolOf(group), SPARE_LOAD, results)
                  || result.total().getValueAtPercentile(99) > estimate.goals().get(group);
            });
  }

  private SizingResult.Infeasible giveUp(int workers, LoadResult result, TaskGroup group) {
    if (result.generatorLagged(group.usableWaitNanos())) {
      return new SizingResult.Infeasible(
          "the generator could not keep up on this machine: it sent %.0f tasks a second, and ran %s late at p99"
              .formatted(
                  result.sentInTime() / result.seconds(),
                  millis(result.lag().getValueAtPercentile(99))));
    }
    return new SizingResult.Infeasible(
        "p99 was still %s with %d workers, where %s themselves took %s and used %.2f of %d cores"
            .formatted(
                millis(result.total().getValueAtPercentile(99)),
                workers,
                estimate.whole().tasksOf(group),
                millis(result.service().getValueAtPercentile(99)),
                estimate.stretch().busyCores(),
                cores));
  }
}
