package dev.poolbench.advice;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Grid;
import dev.poolbench.measure.report.Grid.Figure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The grid of pools by queue, and what all grids share. */
final class Grids {
  private static final Comparator<String> POOLS = RowTable.inOrder("cas", "lock", "split", "jdk");
  private static final Comparator<String> QUEUES =
      RowTable.inOrder("task", "lanes", "linked", "array");

  private Grids() {}

  /** The largest that the run has, if any has two pools by two queues. */
  static Optional<Grid> poolsByQueue(List<Row> ranked) {
    return ranked.stream()
        .filter(row -> row.key().isPrimary() && !hasOwnQueue(row))
        .collect(groupingBy(row -> row.key().without(PoolResults.CONTENDERS.params())))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey(WorkNames.ORDER))
        .flatMap(group -> poolsByQueue(group.getKey(), group.getValue()).stream())
        .max(Comparator.comparingInt(grid -> grid.lines().size() * (grid.columns().size() - 1)));
  }

  private static Optional<Grid> poolsByQueue(RowKey conditions, List<Row> rows) {
    Map<String, Map<String, Row>> byPool = new TreeMap<>(POOLS);
    for (Row row : rows) {
      byPool
          .computeIfAbsent(row.key().param("pool"), any -> new HashMap<>())
          .put(row.key().param("queue"), row);
    }
    RowTable<Map.Entry<String, Map<String, Row>>> block =
        RowTable.of(List.copyOf(byPool.entrySet()), pool -> pool.getValue().keySet(), QUEUES);
    if (block.lines().size() < 2 || block.columns().size() < 2) {
      return Optional.empty();
    }
    return Optional.of(
        new Grid(
            "Pools by queue",
            "%s: %s."
                .formatted(
                    WorkNames.capitalised(WorkNames.of(conditions)), WorkNames.load(conditions)),
            Stream.concat(Stream.of("pool"), block.columns().stream()).toList(),
            block.lines().stream()
                .map(
                    pool ->
                        line(
                            pool.getKey(),
                            pool.getValue(),
                            block.columns(),
                            row -> List.of(shaded(row, rows))))
                .toList(),
            List.of()));
  }

  static Grid.Line line(
      String name,
      Map<String, Row> rows,
      List<String> columns,
      Function<Row, List<Figure>> figures) {
    return new Grid.Line(
        name,
        columns.stream()
            .map(
                column ->
                    Optional.ofNullable(rows.get(column))
                        .map(figures)
                        .orElse(List.of(Figure.NOT_MEASURED)))
            .toList());
  }

  /** The best of the rows gets the full shade. */
  static Figure shaded(Row row, List<Row> all) {
    double best = all.stream().mapToDouble(Grids::perSecond).max().orElseThrow();
    return new Figure(brief(row), perSecond(row) / best, interval(row));
  }

  private static double perSecond(Row row) {
    Row rate = MeanRows.asRate(row);
    return rate.score() * rate.unit().scale();
  }

  /** A score for a narrow cell. */
  static String brief(Row row) {
    return brief(row.score(), row.unit());
  }

  private static String brief(double value, Unit unit) {
    return Figures.amount(value, unit).replace(" ops/", "/").replace("/op", "");
  }

  static String interval(Row row) {
    return Figures.interval(Estimator.estimate(row), value -> brief(value, row.unit()));
  }

  static boolean hasOwnQueue(Row row) {
    return row.key().param("queue").equals(MeasuredPool.OWN_QUEUE);
  }
}
