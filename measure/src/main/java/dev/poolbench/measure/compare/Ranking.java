package dev.poolbench.measure.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The contenders in one benchmark under the same conditions, best first.
 *
 * @param conditions what they share
 * @param baseline the name of the one that their speeds refer to
 */
public record Ranking(RowKey conditions, String baseline, List<Entry> entries) {

  /**
   * One contender.
   *
   * @param rank shared with the best contender of that rank, if the data cannot tell the two apart
   * @param speed above 1 when it is better than the baseline
   */
  public record Entry(int rank, boolean tied, String name, Row row, Ratio speed) {}

  public boolean hasRivals() {
    return entries.size() > 1;
  }

  /** For a heading: the mode, if the benchmark was measured in another too. */
  public String modeAmong(List<Ranking> all) {
    boolean severalModes =
        all.stream()
            .map(Ranking::conditions)
            .anyMatch(
                other ->
                    !other.mode().equals(conditions.mode())
                        && other.benchmark().equals(conditions.benchmark()));
    return severalModes ? " (" + conditions.mode() + ")" : "";
  }

  /** Whether every speed is known to within this share. Without a rival, whether the score is. */
  public boolean isKnownWithin(double share) {
    Stream<Ratio> figures =
        entries.size() == 1
            ? Stream.of(Estimator.estimate(entries.get(0).row()))
            : entries.stream().map(Entry::speed);
    return figures.allMatch(figure -> figure.high() <= figure.low() * Math.pow(1 + share, 2));
  }

  /** Where no contender has the baseline's name, the best one is the baseline. */
  public static List<Ranking> of(List<Row> rows, Contenders contenders) {
    Map<RowKey, List<Row>> groups =
        rows.stream()
            .collect(
                groupingBy(
                    row -> contenders.conditionsOf(row.key()),
                    LinkedHashMap::new,
                    toCollection(ArrayList::new)));
    spreadBuiltIns(groups, contenders.component());
    return groups.entrySet().stream()
        .map(group -> rank(group.getKey(), group.getValue(), contenders))
        .toList();
  }

  /** When ranked component by component, a contender that brings its own competes under each. */
  private static void spreadBuiltIns(Map<RowKey, List<Row>> groups, ComponentParam component) {
    Set<RowKey> spread = new HashSet<>();
    groups.forEach(
        (conditions, rows) -> {
          RowKey own = conditions.with(component.param(), component.builtIn());
          if (!conditions.param(component.param()).isEmpty() && !conditions.equals(own)) {
            rows.addAll(groups.getOrDefault(own, List.of()));
            spread.add(own);
          }
        });
    groups.keySet().removeAll(spread);
  }

  private static Ranking rank(RowKey conditions, List<Row> rivals, Contenders contenders) {
    Unit unit = rivals.get(0).unit();
    List<Row> rows =
        rivals.stream()
            .map(row -> row.in(unit))
            .sorted(
                Comparator.comparingDouble(row -> (unit.higherIsBetter() ? -1 : 1) * row.score()))
            .toList();
    Row baseline =
        rows.stream()
            .filter(contenders::isBaseline)
            .min(contenders.component().usualFirst())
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
              : Estimator.ratio(row, baseline);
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
      Ratio ratio = Estimator.ratio(bestFirst.get(i), bestFirst.get(opener));
      if (ratio.low() > 1 || ratio.high() < 1) {
        opener = i;
      }
      ranks[i] = opener + 1;
    }
    return ranks;
  }
}
