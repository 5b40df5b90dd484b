package dev.poolbench.advice;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.GeometricMean;

/** Geometric means of rows, taken round by round, since the rows of one JVM are correlated. */
final class MeanRows {
  private static final Unit PER_SECOND = Unit.parse("ops/s");

  private MeanRows() {}

  /** For rows whose units are of one kind. */
  static Row of(RowKey key, List<Row> rows) {
    List<Row> cells = rows.stream().map(row -> row.in(rows.get(0).unit())).toList();
    int rounds = cells.stream().mapToInt(cell -> cell.samples().size()).min().orElse(0);
    List<Sample> samples = new ArrayList<>();
    for (Sample first : cells.get(0).samples().subList(0, rounds)) {
      int round = samples.size();
      samples.add(first.with(round, mean(cells, cell -> cell.samples().get(round).value())));
    }
    // JMH's errors are taken as independent, so their shares add in quadrature.
    double score = mean(cells, Row::score);
    double error =
        score
            * Math.sqrt(
                cells.stream().mapToDouble(cell -> Math.pow(cell.error() / cell.score(), 2)).sum())
            / cells.size();
    return new Row(
        key,
        cells.get(0).unit(),
        score,
        error,
        cells.get(0).iterations(),
        samples,
        mean(cells, cell -> cell.score() + cell.rounding()) - score);
  }

  /** A time as the rate that it allows, so that times and rates can share a mean. */
  static Row asRate(Row row) {
    if (row.unit().higherIsBetter()) {
      return row;
    }
    double seconds = row.unit().scale();
    double rate = 1 / (row.score() * seconds);
    return new Row(
        row.key(),
        PER_SECOND,
        rate,
        rate * row.error() / row.score(),
        row.iterations(),
        row.samples().stream().map(it -> it.with(it.round(), 1 / (it.value() * seconds))).toList(),
        rate * row.rounding() / row.score());
  }

  private static double mean(List<Row> cells, ToDoubleFunction<Row> value) {
    return GeometricMean.of(cells.stream().mapToDouble(value).toArray()).getAsDouble();
  }
}
