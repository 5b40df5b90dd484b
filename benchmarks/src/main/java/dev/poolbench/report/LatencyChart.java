package dev.poolbench.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import dev.poolbench.results.Unit;
import dev.poolbench.stats.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Latency by percentile for the contenders in one ranking.
 *
 * @param series JSON for the page's script: for each contender, points of 1 / (1 - percentile) and
 *     microseconds
 */
public record LatencyChart(String title, String conditions, String series, Table table) {
  /** A percentile under our name for it and under that of JMH's sample mode. */
  private record Point(String label, String inSampleMode, int oneIn) {}

  private static final List<Point> POINTS =
      List.of(
          new Point("p50", "p0.50", 2),
          new Point("p90", "p0.90", 10),
          new Point("p99", "p0.99", 100),
          new Point("p99.9", "p0.999", 1000),
          new Point("max", "p1.00", 10_000));
  private static final Unit MICROSECOND = Unit.parse("us");

  static Optional<LatencyChart> of(Ranking ranking, Run run) {
    ArrayNode series = JsonNodeFactory.instance.arrayNode();
    List<List<Object>> rows = new ArrayList<>();
    for (Ranking.Entry entry : ranking.entries()) {
      RowKey key = entry.row().key();
      ArrayNode data = series.arrayNode();
      List<Object> cells = new ArrayList<>(List.of(entry.name()));
      for (Point point : POINTS) {
        Optional<Double> micros =
            run.find(key.withMetric("total." + point.label()))
                .or(() -> run.find(key.withMetric(point.inSampleMode())))
                .map(row -> row.in(MICROSECOND).score());
        micros
            .filter(value -> value > 0)
            .ifPresent(value -> data.addArray().add(point.oneIn()).add(value));
        cells.add(micros.map(Figures::of).orElse(""));
      }
      cells.add(
          run.find(key.withMetric("rejected"))
              .filter(row -> row.score() > 0)
              .map(row -> Figures.of(row.score()) + row.unit())
              .orElse(""));
      if (!data.isEmpty()) {
        series.addObject().put("name", entry.name()).set("data", data);
        rows.add(cells);
      }
    }
    List<String> columns =
        Stream.of(Stream.of("µs"), POINTS.stream().map(Point::label), Stream.of("rejected"))
            .flatMap(names -> names)
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new LatencyChart(
                RowKey.shorten(ranking.conditions().benchmark()),
                ranking.conditions().conditions(),
                series.toString(),
                new Table(columns, rows).trimmed()));
  }
}
