package dev.poolbench.measure.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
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
  /** A percentile, with its usual name and its name in JMH's sample mode. */
  private record PlottedPercentile(String label, String inSampleMode, int oneIn) {}

  private static final List<PlottedPercentile> POINTS =
      List.of(
          new PlottedPercentile("p50", "p0.50", 2),
          new PlottedPercentile("p90", "p0.90", 10),
          new PlottedPercentile("p99", "p0.99", 100),
          new PlottedPercentile("p99.9", "p0.999", 1000),
          new PlottedPercentile("max", "p1.00", 10_000));
  private static final Unit MICROSECOND = Unit.parse("us");

  static Optional<LatencyChart> of(Ranking ranking, Run run, Conventions.Metrics metrics) {
    BiFunction<Ranking.Entry, PlottedPercentile, Optional<Double>> micros =
        (entry, point) ->
            metrics.latencies().stream()
                .findFirst()
                .flatMap(prefix -> run.secondary(entry.row().key(), prefix + point.label()))
                .or(() -> run.secondary(entry.row().key(), point.inSampleMode()))
                .map(row -> row.in(MICROSECOND).score());
    ArrayNode series = JsonNodeFactory.instance.arrayNode();
    List<Ranking.Entry> drawn = new ArrayList<>();
    for (Ranking.Entry entry : ranking.entries()) {
      ArrayNode data = series.arrayNode();
      for (PlottedPercentile point : POINTS) {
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
    Table.Builder<Ranking.Entry> table = Table.of(drawn).column("contender", Ranking.Entry::name);
    for (PlottedPercentile point : POINTS) {
      table.optional(
          point.label(),
          entry ->
              micros.apply(entry, point).map(time -> Figures.amount(time, MICROSECOND)).orElse(""));
    }
    table.optional(
        "lost",
        entry ->
            metrics
                .lost()
                .apply(run, entry.row().key())
                .filter(share -> share > 0)
                .map(Figures::percent)
                .orElse(""));
    RowKey key = ranking.conditions();
    String title = RowKey.shorten(key.benchmark());
    return drawn.isEmpty()
        ? Optional.empty()
        : Optional.of(new LatencyChart(title, key.conditions(), series.toString(), table.build()));
  }
}
