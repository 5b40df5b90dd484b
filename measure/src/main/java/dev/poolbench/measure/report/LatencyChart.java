package dev.poolbench.measure.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.stats.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Latency by percentile for the contenders in one ranking.
 *
 * @param series JSON for the page's script: for each contender, points of 1 / (1 - percentile) and
 *     microseconds
 */
public record LatencyChart(String title, String conditions, String series, Table table) {
  /** A percentile under its usual name for it and under that of JMH's sample mode. */
  private record Point(String label, String inSampleMode, int oneIn) {}

  private static final List<Point> POINTS =
      List.of(
          new Point("p50", "p0.50", 2),
          new Point("p90", "p0.90", 10),
          new Point("p99", "p0.99", 100),
          new Point("p99.9", "p0.999", 1000),
          new Point("max", "p1.00", 10_000));
  private static final Unit MICROSECOND = Unit.parse("us");

  static Optional<LatencyChart> of(Ranking ranking, Run run, Layout.Metrics metrics) {
    BiFunction<Ranking.Entry, Point, Optional<Double>> micros =
        (entry, point) ->
            run.secondary(entry.row().key(), metrics.latency() + point.label())
                .or(() -> run.secondary(entry.row().key(), point.inSampleMode()))
                .map(row -> row.in(MICROSECOND).score());
    ArrayNode series = JsonNodeFactory.instance.arrayNode();
    List<Ranking.Entry> drawn = new ArrayList<>();
    for (Ranking.Entry entry : ranking.entries()) {
      ArrayNode data = series.arrayNode();
      for (Point point : POINTS) {
        micros
            .apply(entry, point)
            .filter(value -> value > 0)
            .ifPresent(value -> data.addArray().add(point.oneIn()).add(value));
      }
      if (!data.isEmpty()) {
        series.addObject().put("name", entry.name()).set("data", data);
        drawn.add(entry);
      }
    }
    Table.Builder<Ranking.Entry> table = Table.of(drawn).column("µs", Ranking.Entry::name);
    for (Point point : POINTS) {
      table.optional(
          point.label(), entry -> micros.apply(entry, point).map(Figures::of).orElse(""));
    }
    table.optional(
        metrics.unserved(),
        entry ->
            run.secondary(entry.row().key(), metrics.unserved())
                .filter(row -> row.score() > 0)
                .map(row -> Figures.of(row.score()) + row.unit())
                .orElse(""));
    RowKey key = ranking.conditions();
    String title = RowKey.shorten(key.benchmark());
    return drawn.isEmpty()
        ? Optional.empty()
        : Optional.of(new LatencyChart(title, key.conditions(), series.toString(), table.build()));
  }
}
