package dev.poolbench.stats;

import static java.util.stream.Collectors.toMap;

import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import dev.poolbench.results.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** Results for tests. */
final class Rows {
  private Rows() {}

  static Row row(String pool, String unit, String run, List<Double> forks) {
    NavigableMap<String, String> params = RowKey.newParams();
    params.put("pool", pool);
    double mean = forks.stream().mapToDouble(fork -> fork).average().orElseThrow();
    return new Row(
        new RowKey("a.B.m", "", "thrpt", 1, params),
        Unit.parse(unit),
        mean,
        Double.NaN,
        forks.size(),
        forks,
        run);
  }

  /** Five forks that stray from the score by up to a share of it. */
  static Row row(String pool, String unit, double score, double spread) {
    return row(
        pool,
        unit,
        "",
        Stream.of(-1.0, -0.5, 0.0, 0.5, 1.0).map(step -> score * (1 + step * spread)).toList());
  }

  static Run run(List<Row> rows) {
    return new Run(
        "test",
        rows.stream().collect(toMap(Row::key, row -> row, (a, b) -> a, LinkedHashMap::new)),
        List.of());
  }

  static Run run(Row... rows) {
    return run(List.of(rows));
  }
}
