package dev.poolbench.sizing;

import static dev.poolbench.sizing.Sizer.millis;
import static dev.poolbench.sizing.Sizes.MOST_WORKERS;
import static dev.poolbench.sizing.Workload.SPARE_LOAD;

import dev.poolbench.sizer.load.LoadResult;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds by real trials the fewest workers that keep to the goals. It goes only upwards from the
 * estimate, since a short run can flatter a pool that is too small.
 */
final class Search {
  static final int CONFIRMATIONS = 2;

  private static final int MOST_DOUBLINGS = 5;

  private final Workload whole;
  private final Estimate estimate;
  private final int cores;
  private final Trials trials;

  Search(Estimate estimate, int cores, Trials trials) {
    this.whole = estimate.whole();
    this.estimate = estimate;
    this.cores = cores;
    this.trials = trials;
  }

  Outcome run(Function<Sizes, Outcome> whenFound) {
    Sizes sizes = estimate.sizes();
    int[] tooFew = sizes.indexes().map(pool -> estimate.sizes().workers(pool) - 1).toArray();
    int[] doublings = new int[tooFew.length];
    while (true) {
      List<LoadResult> worst = worstRunOf(sizes);
      int[] failing = failingGroups(sizes, worst).toArray();
      if (failing.length == 0) {
        return whenFound.apply(trimmed(sizes, tooFew));
      }
      for (int group : failing) {
        int pool = sizes.poolOf(group);
        if (doublings[pool] == MOST_DOUBLINGS
            || sizes.workers(pool) == MOST_WORKERS
            || Generator.fellBehind(worst.get(group))) {
          return giveUp(sizes.workers(pool), worst.get(group), whole.groups().get(group));
        }
      }
      for (int pool : IntStream.of(failing).map(sizes::poolOf).distinct().toArray()) {
        tooFew[pool] = sizes.workers(pool);
        int step = Math.max(1, estimate.sizes().workers(pool) / 10) << doublings[pool]++;
        sizes = sizes.withWorkers(pool, tooFew[pool] + step);
      }
    }
  }

  private Sizes trimmed(Sizes enough, int[] tooFew) {
    Sizes sizes = enough;
    for (int index = 0; index < tooFew.length; index++) {
      int pool = index;
      Sizes before = sizes;
      sizes =
          before.withWorkers(
              pool,
              Bisection.least(
                  tooFew[pool],
                  before.workers(pool),
                  fewer -> isEnough(before.withWorkers(pool, fewer))));
    }
    return sizes;
  }

  private List<LoadResult> worstRunOf(Sizes sizes) {
    List<LoadResult> outcome = trials.run(estimate.stretch(), SPARE_LOAD, sizes);
    for (int run = 1; run < CONFIRMATIONS && meetsGoals(sizes, outcome); run++) {
      outcome = trials.run(estimate.stretch(), SPARE_LOAD, sizes);
    }
    return outcome;
  }

  private boolean isEnough(Sizes sizes) {
    return meetsGoals(sizes, worstRunOf(sizes));
  }

  private boolean meetsGoals(Sizes sizes, List<LoadResult> outcomes) {
    return failingGroups(sizes, outcomes).findAny().isEmpty();
  }

  private IntStream failingGroups(Sizes sizes, List<LoadResult> outcomes) {
    return IntStream.range(0, outcomes.size())
        .filter(
            group -> {
              LoadResult outcome = outcomes.get(group);
              return outcome.refused() > 0
                  || Generator.fellBehind(outcome)
                  || !estimate.keepsUp(sizes, sizes.poolOf(group), SPARE_LOAD, outcomes)
                  || outcome.total().getValueAtPercentile(99) > estimate.goals().get(group);
            });
  }

  private Outcome giveUp(int workers, LoadResult outcome, Group group) {
    if (Generator.lagged(outcome, group)) {
      return new Outcome.Infeasible(
          "the generator could not keep up on this machine: it sent %.0f tasks a second, and ran %s late at p99"
              .formatted(
                  outcome.sentInTime() / outcome.seconds(),
                  millis(outcome.lag().getValueAtPercentile(99))));
    }
    return new Outcome.Infeasible(
        "p99 was still %s with %d workers, where %s themselves took %s and used %.2f of %d cores"
            .formatted(
                millis(outcome.total().getValueAtPercentile(99)),
                workers,
                whole.tasksOf(group),
                millis(outcome.service().getValueAtPercentile(99)),
                estimate.stretch().busyCores(),
                cores));
  }
}
