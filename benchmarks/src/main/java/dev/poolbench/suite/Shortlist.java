package dev.poolbench.suite;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The rows that get the time which is left after every row has had its first rounds: those of the
 * baseline, of the two pools that we advise, and of the peers that lead or come close. The grids,
 * the open loops and the peers that are far behind need no more, since their differences are either
 * plain or too small to matter.
 */
public final class Shortlist {
  private static final Set<String> ALWAYS = Set.of("cas/task", "cas/lanes", "jdk/linked");

  /** A peer within this factor of the best peer, in any comparison, may yet be the best. */
  private static final double CLOSE = 1.25;

  private Shortlist() {}

  public static Predicate<RowKey> of(Run soFar) {
    Set<String> contenders = new HashSet<>(ALWAYS);
    soFar.primary().stream()
        .filter(row -> row.key().param("queue").equals(MeasuredPool.OWN_QUEUE))
        .collect(groupingBy(row -> row.key().without(ComparisonRules.CHOICES)))
        .values()
        .forEach(
            peers -> {
              double best = peers.stream().mapToDouble(Shortlist::speed).max().orElseThrow();
              peers.stream()
                  .filter(peer -> speed(peer) * CLOSE >= best)
                  .forEach(peer -> contenders.add(JvmSharing.contenderOf(peer.key())));
            });
    // A command line that names none of these has asked for something else.
    if (soFar.primary().stream().noneMatch(row -> isListed(row.key(), contenders))) {
      return row -> true;
    }
    return row -> isListed(row, contenders);
  }

  private static boolean isListed(RowKey row, Set<String> contenders) {
    return row.param("capacity").equals("0")
        && !row.method().equals("openLoop")
        && contenders.contains(JvmSharing.contenderOf(row));
  }

  private static double speed(Row row) {
    return row.unit().higherIsBetter() ? row.score() : 1 / row.score();
  }
}
