package dev.poolbench.measure.compare;

import static java.util.stream.Collectors.toMap;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Results for tests. */
final class Rows {
  static final ComponentParam BUFFER = new ComponentParam("buffer", "heap", "own");

  private Rows() {}

  static Row row(String codec, String unit, String run, List<Double> forks) {
    NavigableMap<String, String> params = RowKey.newParams();
    params.put("codec", codec);
    double mean = forks.stream().mapToDouble(fork -> fork).average().orElseThrow();
    return new Row(
        new RowKey("a.B.m", "", "thrpt", 1, params),
        Unit.parse(unit),
        mean,
        Double.NaN,
        forks.size(),
        IntStream.range(0, forks.size()).mapToObj(i -> new Sample(run, i, forks.get(i))).toList(),
        0);
  }

  /** Five forks that stray from the score by up to a share of it. */
  static Row row(String codec, String unit, double score, double spread) {
    return row(
        codec,
        unit,
        "",
        Stream.of(-1.0, -0.5, 0.0, 0.5, 1.0).map(step -> score * (1 + step * spread)).toList());
  }

  static Row sequential(Row row) {
    List<Sample> samples =
        row.samples().stream()
            .map(it -> new Sample(it.run(), it.round(), it.value(), true))
            .toList();
    return new Row(row.key(), row.unit(), row.score(), row.error(), row.iterations(), samples, 0);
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
