package dev.poolbench.advice;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.LineChart;
import dev.poolbench.measure.report.ReportSection;
import dev.poolbench.measure.report.Table;
import dev.poolbench.shifting.Contender;
import dev.poolbench.shifting.Phase;
import dev.poolbench.shifting.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sets each way of sizing against the best fixed size for each phase, and draws them over time. */
record ShiftingResults(Run run, RowKey conditions, List<Row> contenders) {
  private static final String SIZING = "sizing";

  /** A fixed size is as good as the best if it comes this close. */
  private static final double NEAR_IN_GOODPUT = 0.98;

  private static final double NEAR_IN_P99 = 1.25;

  /** A line of the table, and of the charts. */
  private record Sizing(String name, Function<Phase, Row> rowIn) {}

  private record TableLine(Phase phase, Sizing sizing) {}

  static List<ReportSection> of(Run run) {
    return run.primary().stream()
        .filter(row -> row.key().shortName().equals("Shifting.phases"))
        .filter(row -> run.secondary(row.key(), Phase.CPU.label() + ".goodput").isPresent())
        .collect(
            groupingBy(row -> row.key().without(List.of(SIZING)), LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(group -> new ShiftingResults(run, group.getKey(), group.getValue()).section())
        .toList();
  }

  private ReportSection section() {
    List<Sizing> sizings = sizings();
    List<TableLine> cells =
        Stream.of(Phase.values())
            .flatMap(phase -> sizings.stream().map(it -> new TableLine(phase, it)))
            .toList();
    return new ReportSection(
        "Shifting load, " + conditions.paramText(),
        "The table covers the second half of each phase. Goodput counts the tasks that"
            + " ended within 1 s of when they were due. The p99 covers all tasks that ran."
            + " Only auto and the fixed sizes drop tasks that have waited 0.5 s.",
        Table.of(cells)
            .column("phase", cell -> cell.phase().label())
            .column(SIZING, cell -> cell.sizing().name())
            .column("workers", cell -> shown(cell, "workers"))
            .column("goodput", cell -> shown(cell, "goodput"))
            .column("p99, ms", cell -> shown(cell, "p99"))
            .build(),
        List.of(
            chart("Workers", "workers", sizings),
            chart("Goodput, tasks a second", "goodput", sizings),
            chart("p99, ms", "p99", sizings)));
  }

  private List<Sizing> sizings() {
    List<Sizing> sizings = new ArrayList<>();
    List<Row> fixed = contenders.stream().filter(row -> sizeOf(row) > 0).toList();
    fixed.stream()
        .max(comparingDouble(Row::score))
        .ifPresent(
            single -> {
              sizings.add(new Sizing("best for the phase", phase -> bestFor(phase, fixed)));
              sizings.add(new Sizing("best single size", phase -> single));
            });
    for (Row row : contenders) {
      String name = row.key().param(SIZING);
      if (sizeOf(row) == 0) {
        sizings.add(
            name.equals(Contender.AUTO) ? 0 : sizings.size(), new Sizing(name, phase -> row));
      }
    }
    return sizings;
  }

  /** The fewest workers that are near the best goodput and, below capacity, the best p99. */
  private Row bestFor(Phase phase, List<Row> fixed) {
    Function<Row, Double> goodput = row -> settled(row, phase, "goodput").orElse(0.0);
    Function<Row, Double> p99 = row -> settled(row, phase, "p99").orElse(Double.POSITIVE_INFINITY);
    double most = fixed.stream().map(goodput).max(Comparator.naturalOrder()).orElseThrow();
    List<Row> enough =
        fixed.stream().filter(row -> goodput.apply(row) >= NEAR_IN_GOODPUT * most).toList();
    double least = enough.stream().map(p99).min(Comparator.naturalOrder()).orElseThrow();
    return enough.stream()
        .filter(row -> !phase.isBelowCapacity() || p99.apply(row) <= NEAR_IN_P99 * least)
        .min(comparingInt(ShiftingResults::sizeOf))
        .orElseThrow();
  }

  private static int sizeOf(Row row) {
    return Contender.fixedSize(row.key().param(SIZING)).orElse(0);
  }

  private Optional<Double> settled(Row row, Phase phase, String measure) {
    return run.secondary(row.key(), phase.label() + "." + measure).map(Row::score);
  }

  private String shown(TableLine cell, String measure) {
    return settled(cell.sizing().rowIn().apply(cell.phase()), cell.phase(), measure)
        .map(Figures::of)
        .orElse("");
  }

  private List<Map.Entry<Double, Double>> steps(Row row, String measure) {
    String prefix = measure + Timeline.AT;
    return run.rows().values().stream()
        .filter(
            step ->
                step.key().metric().startsWith(prefix)
                    && step.key().withMetric("").equals(row.key()))
        .map(
            step ->
                Map.entry(
                    Double.valueOf(step.key().metric().substring(prefix.length())), step.score()))
        .sorted(Map.Entry.comparingByKey())
        .toList();
  }

  private LineChart chart(String title, String measure, List<Sizing> sizings) {
    // Each step stands at its middle, so the first and the last add up to the whole time.
    List<Map.Entry<Double, Double>> all = steps(contenders.get(0), "goodput");
    double phaseSeconds =
        (all.get(0).getKey() + all.get(all.size() - 1).getKey()) / Phase.values().length;
    LineChart chart = new LineChart(title, "", "seconds").logarithmic();
    for (Sizing sizing : sizings) {
      chart.line(
          sizing.name(),
          Stream.of(Phase.values())
              .flatMap(
                  phase ->
                      steps(sizing.rowIn().apply(phase), measure).stream()
                          .filter(step -> (int) (step.getKey() / phaseSeconds) == phase.place()))
              .toList());
    }
    for (Phase phase : Phase.values()) {
      chart.mark(phase.place() * phaseSeconds, phase.label());
    }
    return chart;
  }
}
