package dev.poolbench.stats;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The contenders in one benchmark under the same conditions, best first.
 *
 * @param conditions what they share
 * @param baseline the name of the one that their speeds refer to
 */
public record Ranking(RowKey conditions, String baseline, List<Entry> entries) {
  public static final String USUAL_BASELINE = "jdk";

  public static final String OWN_QUEUE = "own";

  /** The JDK's pool is best known with a linked queue. */
  static final Comparator<Row> USUAL_QUEUE_FIRST =
      Comparator.comparing(row -> !row.key().param("queue").equals("linked"));

  /**
   * One contender.
   *
   * @param rank shared with the contender that opens it, if the data cannot tell the two apart
   * @param speed above 1 when it is better than the baseline
   */
  public record Entry(int rank, boolean tied, String name, Row row, Ratio speed) {}

  /** Where no contender answers to the baseline's name, the best one stands in. */
  public static List<Ranking> of(List<Row> rows, Contenders contenders, String baseline) {
    Map<RowKey, List<Row>> groups =
        rows.stream()
            .collect(
                groupingBy(
                    row -> contenders.conditionsOf(row.key()),
                    LinkedHashMap::new,
                    toCollection(ArrayList::new)));
    spreadOwnQueues(groups);
    return groups.entrySet().stream()
        .map(group -> rank(group.getKey(), group.getValue(), contenders, baseline))
        .toList();
  }

  /** When pools are ranked queue by queue, one that brings its own competes under each. */
  private static void spreadOwnQueues(Map<RowKey, List<Row>> groups) {
    Set<RowKey> spread = new HashSet<>();
    groups.forEach(
        (conditions, rows) -> {
          if (!conditions.param("queue").isEmpty() && !Contenders.isOwnQueue(conditions, "queue")) {
            RowKey own = conditions.without(List.of());
            own.params().put("queue", OWN_QUEUE);
            rows.addAll(groups.getOrDefault(own, List.of()));
            spread.add(own);
          }
        });
    groups.keySet().removeAll(spread);
  }

  public static boolean anyAnswersTo(List<Row> rows, Contenders contenders, String name) {
    return rows.stream().anyMatch(row -> contenders.answersTo(row.key(), name));
  }

  private static Ranking rank(
      RowKey conditions, List<Row> rivals, Contenders contenders, String baselineName) {
    Unit unit = rivals.get(0).unit();
    List<Row> rows =
        rivals.stream()
            .map(row -> row.in(unit))
            .sorted(
                Comparator.comparingDouble(row -> (unit.higherIsBetter() ? -1 : 1) * row.score()))
            .toList();
    Row baseline =
        rows.stream()
            .filter(row -> contenders.answersTo(row.key(), baselineName))
            .min(USUAL_QUEUE_FIRST)
            .orElse(rows.get(0));
    int[] ranks = ranksOf(rows);
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      boolean tied =
          (i > 0 && ranks[i - 1] == ranks[i]) || (i + 1 < ranks.length && ranks[i + 1] == ranks[i]);
      Row row = rows.get(i);
      Ratio ratio =
          row.key().equals(baseline.key())
              ? Ratio.withoutInterval(1)
              : Evidence.ratio(row, baseline);
      entries.add(
          new Entry(
              ranks[i],
              tied,
              contenders.nameOf(row.key()),
              row,
              unit.higherIsBetter() ? ratio : ratio.inverse()));
    }
    return new Ranking(conditions, contenders.nameOf(baseline.key()), entries);
  }

  private static int[] ranksOf(List<Row> bestFirst) {
    int[] ranks = new int[bestFirst.size()];
    int opener = 0;
    for (int i = 0; i < ranks.length; i++) {
      Ratio ratio = Evidence.ratio(bestFirst.get(i), bestFirst.get(opener));
      if (ratio.low() > 1 || ratio.high() < 1) {
        opener = i;
      }
      ranks[i] = opener + 1;
    }
    return ranks;
  }
}
