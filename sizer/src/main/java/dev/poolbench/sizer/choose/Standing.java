package dev.poolbench.sizer.choose;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How one contender did, at the given load and under overload. */
public record Standing(ContenderPool contender, LoadFigures given, LoadFigures overload) {
  /** Shares that differ by less are a tie. A sized pool may reject half as much. */
  private static final double REJECTED_TIE = 0.002;

  /** The process's CPU time moves in steps of 10 ms, so a smaller saving means nothing. */
  private static final double LEAST_CORES_SAVED = 0.1;

  /** What makes one contender better than another, the weightiest first. */
  enum Lead {
    TARGET,
    REJECTED,
    P99,
    GOODPUT,
    CPU
  }

  public PoolSettings settings() {
    return contender.settings();
  }

  /** A pool that overload can deadlock for good does not count. */
  public boolean meetsTarget() {
    return given.meetsTarget() && !given.deadlocked() && !overload.deadlocked();
  }

  /**
   * Again and again takes the first that none of the rest leads, so the order given breaks ties.
   */
  static List<Standing> ranked(List<Standing> standings) {
    List<Standing> left = new ArrayList<>(standings);
    List<Standing> ranked = new ArrayList<>();
    while (!left.isEmpty()) {
      boolean anyMeets = left.stream().anyMatch(Standing::meetsTarget);
      List<Standing> best = left.stream().filter(it -> it.meetsTarget() == anyMeets).toList();
      Standing next =
          best.stream()
              .filter(it -> best.stream().noneMatch(other -> other.leadOver(it).isPresent()))
              .findFirst()
              .orElse(best.get(0));
      left.remove(next);
      ranked.add(next);
    }
    return ranked;
  }

  /** Empty if they tie, or the other leads in something weightier. */
  Optional<Lead> leadOver(Standing other) {
    for (Lead lead : Lead.values()) {
      if (leadsIn(lead, other)) {
        return Optional.of(lead);
      }
      if (other.leadsIn(lead, this)) {
        break;
      }
    }
    return Optional.empty();
  }

  private boolean leadsIn(Lead lead, Standing other) {
    return switch (lead) {
      case TARGET -> meetsTarget() && !other.meetsTarget();
      case REJECTED -> rejectsLessInMostRounds(other);
      case P99 -> isClearlyAbove(other.given.p99(), given.p99());
      case GOODPUT ->
          differsOnlyInPool(other) && isClearlyAbove(overload.goodput(), other.overload.goodput());
      case CPU ->
          differsOnlyInPool(other)
              && isClearlyAbove(other.given.cores(), given.cores())
              && other.given.cores().score() - given.cores().score() >= LEAST_CORES_SAVED;
    };
  }

  /** More threads always complete more under overload, and so does a caller that lends its own. */
  private boolean differsOnlyInPool(Standing other) {
    return settings().hasSizeOf(other.settings())
        && settings().policy().equals(other.settings().policy());
  }

  /** These are mostly zero, so they have no ratio. */
  private boolean rejectsLessInMostRounds(Standing other) {
    double[] ours = given.rejected().values();
    double[] theirs = other.given.rejected().values();
    return 2
            * IntStream.range(0, ours.length)
                .filter(i -> theirs[i] - ours[i] > REJECTED_TIE)
                .count()
        > ours.length;
  }

  private static boolean isClearlyAbove(Row one, Row other) {
    Ratio ratio = Estimator.ratio(one, other);
    return ratio.hasInterval() && ratio.low() > 1 && ratio.value() >= 1 + Tolerances.USUAL;
  }
}
