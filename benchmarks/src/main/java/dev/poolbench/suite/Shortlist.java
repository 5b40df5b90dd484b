package dev.poolbench.suite;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The rows that get the time which is left after every row has had its first rounds: those of the
 * baseline, of the two pools that we advise, of the user's own, and of the peers that lead or come
 * close. The grids and the peers that are far behind need no more, since their differences are
 * either plain or too small to matter.
 */
public final class Shortlist {
  private static final Set<String> OURS = Set.of("cas/task", "cas/lanes");

  /** A peer within this factor of the best peer or of ours, in any comparison, is a close call. */
  private static final double CLOSE = 1.25;

  private Shortlist() {}

  public static Predicate<RowKey> of(Run soFar) {
    Set<String> contenders = new HashSet<>(OURS);
    contenders.add("jdk/linked");
    for (List<Row> rivals :
        soFar.primary().stream()
            .collect(groupingBy(row -> row.key().without(ComparisonRules.CHOICES)))
            .values()) {
      double bestPeer = fastest(rivals, key -> key.param("queue").equals(MeasuredPool.OWN_QUEUE));
      double bar = Math.min(bestPeer, fastest(rivals, key -> isListed(key, OURS)));
      for (Row row : rivals) {
        RowKey key = row.key();
        boolean isClosePeer =
            key.param("queue").equals(MeasuredPool.OWN_QUEUE) && speed(row) * CLOSE >= bar;
        // A class name, which only the user can have given.
        if (isClosePeer || JvmSharing.contenderOf(key).contains(".")) {
          contenders.add(JvmSharing.contenderOf(key));
        }
      }
    }
    // A command line that names none of these has asked for something else.
    if (soFar.primary().stream().noneMatch(row -> isListed(row.key(), contenders))) {
      return row -> true;
    }
    return row -> isListed(row, contenders);
  }

  private static boolean isListed(RowKey row, Set<String> contenders) {
    return row.param("capacity").equals("0") && contenders.contains(JvmSharing.contenderOf(row));
  }

  /** Infinite if there is none, so that it sets no bar. */
  private static double fastest(List<Row> rows, Predicate<RowKey> among) {
    return rows.stream()
        .filter(row -> among.test(row.key()))
        .mapToDouble(Shortlist::speed)
        .max()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private static double speed(Row row) {
    return row.unit().higherIsBetter() ? row.score() : 1 / row.score();
  }
}
