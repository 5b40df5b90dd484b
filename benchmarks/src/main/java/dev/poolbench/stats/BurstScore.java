package dev.poolbench.stats;

import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.GeometricMean;

/**
 * The headline figure: the geometric mean of a burst with 1 and 4 submitters on 2 and 16 workers.
 */
final class BurstScore {
  private static final Set<String> CELLS = Set.of("1x2", "1x16", "4x2", "4x16");

  private BurstScore() {}

  /** A row for each contender that was measured in all four cells. Its thread count is 0. */
  static List<Row> of(List<Row> rows) {
    Map<RowKey, List<Row>> cellsByContender = new LinkedHashMap<>();
    for (Row row : rows) {
      RowKey key = row.key();
      if (key.shortName().equals("Throughput.burst")
          && CELLS.contains(key.threads() + "x" + key.param("workers"))) {
        RowKey shared =
            new RowKey("Burst score", "", key.mode(), 0, key.without(List.of("workers")).params());
        cellsByContender.computeIfAbsent(shared, unused -> new ArrayList<>()).add(row);
      }
    }
    return cellsByContender.entrySet().stream()
        .filter(contender -> contender.getValue().size() == CELLS.size())
        .map(contender -> combine(contender.getKey(), contender.getValue()))
        .toList();
  }

  private static Row combine(RowKey key, List<Row> cells) {
    int rounds = cells.stream().mapToInt(cell -> cell.forks().size()).min().orElse(0);
    List<Double> forks =
        IntStream.range(0, rounds).mapToObj(i -> mean(cells, cell -> cell.forks().get(i))).toList();
    return new Row(key, cells.get(0).unit(), mean(cells, Row::score), forks);
  }

  private static double mean(List<Row> cells, ToDoubleFunction<Row> value) {
    return GeometricMean.of(cells.stream().mapToDouble(value).toArray()).getAsDouble();
  }
}
