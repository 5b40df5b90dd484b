package dev.poolbench.stats;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The contenders in one benchmark under the same conditions, best first.
 *
 * @param conditions what they share
 * @param baseline what their ratios refer to, if it was measured
 */
public record Ranking(RowKey conditions, Optional<Row> baseline, List<Entry> entries) {
  private static final List<String> CONTENDER = List.of("pool", "queue");

  /** One contender. Its {@code speed} is above 1 when it is better than the baseline. */
  public record Entry(String name, Row row, Optional<Ratio> speed) {}

  public static List<Ranking> of(List<Row> rows) {
    return Stream.concat(rows.stream(), BurstScore.of(rows).stream())
        .collect(
            groupingBy(
                row -> row.key().without(CONTENDER), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> rank(group.getKey(), group.getValue()))
        .toList();
  }

  private static Ranking rank(RowKey conditions, List<Row> rows) {
    // The JDK's pool is best known with a linked queue.
    Optional<Row> baseline =
        rows.stream()
            .filter(row -> row.key().param("pool").equals("jdk"))
            .min(Comparator.comparing(row -> !row.key().param("queue").equals("linked")));
    List<Entry> entries =
        rows.stream()
            .sorted(Comparator.comparing(row -> row.higherIsBetter() ? -row.score() : row.score()))
            .map(row -> new Entry(nameOf(row), row, baseline.map(base -> speed(row, base))))
            .toList();
    return new Ranking(conditions, baseline, entries);
  }

  public static String nameOf(Row row) {
    return CONTENDER.stream().map(row.key()::param).collect(joining("/"));
  }

  private static Ratio speed(Row row, Row base) {
    Ratio ratio =
        row.forks().isEmpty()
            ? new Ratio(Math.log(row.score() / base.score()), Double.NaN, 0)
            : Ratio.paired(row.forks(), base.forks());
    return row.higherIsBetter() ? ratio : ratio.inverse();
  }
}
