package dev.poolbench.measure.report;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Contenders down the side and another parameter across, under otherwise equal conditions. */
public record Matrix(
    String title, String conditions, String unit, List<String> columns, List<Line> lines) {
  /** What a section of the page varies. */
  public record Axes(String heading, Contenders down, String across) {}

  /** One contender. */
  public record Line(String name, List<Square> squares) {}

  /** {@code strength} is 1 for the best score in the matrix, and less for worse ones. */
  public record Square(String value, double strength) {}

  private static final int MOST_SQUARES = 2500;

  static List<Matrix> of(List<Row> rows, Axes axes) {
    Contenders down = axes.down();
    String across = axes.across();
    List<String> varied = Stream.concat(down.params().stream(), Stream.of(across)).toList();
    return rows.stream()
        .filter(row -> !row.key().param(varied.get(0)).isEmpty())
        .filter(row -> !row.key().param(across).isEmpty())
        .filter(row -> !down.component().isBuiltIn(row.key(), across))
        .collect(
            groupingBy(row -> row.key().without(varied), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .flatMap(group -> of(group.getKey(), group.getValue(), down, across).stream())
        .toList();
  }

  private static Optional<Matrix> of(
      RowKey conditions, List<Row> rows, Contenders down, String across) {
    Unit unit = rows.get(0).unit();
    List<String> columns = rows.stream().map(row -> row.key().param(across)).distinct().toList();
    Map<String, Map<String, Double>> scores = new LinkedHashMap<>();
    rows.forEach(
        row ->
            scores
                .computeIfAbsent(down.nameOf(row.key()), any -> new HashMap<>())
                .put(row.key().param(across), row.in(unit).score()));
    if (scores.values().stream().allMatch(line -> line.size() < 2)
        || (long) scores.size() * columns.size() > MOST_SQUARES) {
      return Optional.empty();
    }
    DoubleSummaryStatistics range =
        rows.stream().mapToDouble(row -> row.in(unit).score()).summaryStatistics();
    double best = unit.higherIsBetter() ? range.getMax() : range.getMin();
    Function<@Nullable Double, Square> square =
        score ->
            score == null
                ? new Square("", 0)
                : new Square(Figures.of(score), strength(score, best));
    List<Line> lines = new ArrayList<>();
    scores.forEach(
        (name, line) ->
            lines.add(
                new Line(
                    name,
                    columns.stream().map(column -> square.apply(line.get(column))).toList())));
    return Optional.of(
        new Matrix(conditions.shortName(), conditions.conditions(), unit.text(), columns, lines));
  }

  private static double strength(double score, double best) {
    return score <= 0 ? 0 : Math.round(100 * Math.min(score / best, best / score)) / 100.0;
  }
}
