package dev.poolbench.measure.run.schedule;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Shares a budget's rounds among the undecided groups. Those that look slower get the most, and
 * those that the time left is unlikely to decide get the fewest. None is left out for good, since
 * an early estimate can be wrong.
 */
final class RoundPriorities {
  private static final double LOOKS_SLOWER = 4;
  private static final double OUT_OF_REACH = 0.125;

  /** What is known of one group. */
  record Outlook(int rounds, Duration timeForARound, List<Budget.Undecided> undecided) {
    /** A group that has had too few rounds to be judged may hide anything. */
    boolean looksSlower() {
      return rounds < Budget.LEAST_ROUNDS
          || undecided.stream().anyMatch(row -> row.look() != Budget.Look.FINE);
    }

    Duration timeToGo() {
      return timeForARound.multipliedBy(
          undecided.stream().mapToInt(Budget.Undecided::roundsToGo).min().orElse(1));
    }
  }

  /** A group plays whenever its credit reaches 1. */
  private final Map<Object, Double> credits = new HashMap<>();

  /** Returns at least one of the groups, and those that look slower first. */
  <G> List<G> choose(List<G> due, Function<G, Outlook> outlooks, Duration timeLeft) {
    Map<G, Double> weights = weigh(due, outlooks, timeLeft);
    double most = weights.values().stream().max(Comparator.naturalOrder()).orElse(1.0);
    List<G> chosen = new ArrayList<>();
    for (G group : due) {
      double credit = credits.getOrDefault(group, 0.0) + weights.getOrDefault(group, most) / most;
      if (credit >= 1) {
        chosen.add(group);
      }
      credits.put(group, credit % 1);
    }
    chosen.sort(comparing(group -> !outlooks.apply(group).looksSlower()));
    return chosen;
  }

  /** The time left is promised to the groups nearest to a verdict, as far as it goes. */
  private static <G> Map<G, Double> weigh(
      List<G> due, Function<G, Outlook> outlooks, Duration timeLeft) {
    Map<G, Double> weights = new HashMap<>();
    Duration promised = Duration.ZERO;
    for (G group : due.stream().sorted(comparing(it -> outlooks.apply(it).timeToGo())).toList()) {
      Outlook outlook = outlooks.apply(group);
      promised = promised.plus(outlook.timeToGo());
      boolean inReach =
          outlook.rounds() < Budget.ROUNDS_FOR_A_SUSPECT
              || (outlook.looksSlower() ? outlook.timeToGo() : promised).compareTo(timeLeft) <= 0;
      weights.put(group, (outlook.looksSlower() ? LOOKS_SLOWER : 1) * (inReach ? 1 : OUT_OF_REACH));
    }
    return weights;
  }
}
