package dev.poolbench.measure.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * One result.
 *
 * @param error the half-width of JMH's 99.9% interval, or NaN
 * @param iterations how many iterations that error comes from
 * @param samples in the order of their rounds; empty if the file does not give them
 * @param rounding how far the true score may lie from this one, if its file gives too few digits
 */
public record Row(
    RowKey key,
    Unit unit,
    double score,
    double error,
    long iterations,
    List<Sample> samples,
    double rounding) {
  /** Rounding up to this share of a score is lost in the noise of any measurement. */
  private static final double NEGLIGIBLE = 0.01;

  public Row {
    rounding = rounding > NEGLIGIBLE * Math.abs(score) ? rounding : 0;
  }

  public double[] values() {
    return samples.stream().mapToDouble(Sample::value).toArray();
  }

  public Row withKey(RowKey other) {
    return new Row(other, unit, score, error, iterations, samples, rounding);
  }

  /** Throws {@link BadInputException} if the units measure different things. */
  public Row in(Unit other) {
    if (!unit.convertsTo(other)) {
      throw new BadInputException(
          "%s is in %s in one file and in %s in another".formatted(key, other, unit));
    }
    double factor = unit.scale() / other.scale();
    return unit.equals(other) ? this : map(other, value -> value * factor, factor);
  }

  /** This row, with no value below the floor. */
  public Row atLeast(double floor) {
    return map(unit, value -> Math.max(value, floor), 1);
  }

  private Row map(Unit newUnit, DoubleUnaryOperator change, double scale) {
    List<Sample> changed =
        samples.stream()
            .map(old -> old.with(old.round(), change.applyAsDouble(old.value())))
            .toList();
    return new Row(
        key,
        newUnit,
        change.applyAsDouble(score),
        error * scale,
        iterations,
        changed,
        rounding * scale);
  }

  /** One row from repeated runs. A run that gives no samples counts as one. */
  static Row merged(List<Row> repeats) {
    Row first = repeats.get(0);
    if (repeats.size() == 1) {
      return first;
    }
    List<Row> alike = repeats.stream().map(row -> row.in(first.unit)).toList();
    List<Sample> all = new ArrayList<>();
    for (Row row : alike) {
      row.samples.forEach(
          old ->
              all.add(old.round() == Sample.WHOLE_RUN ? old : old.with(all.size(), old.value())));
      if (row.samples.isEmpty()) {
        all.add(new Sample("", Sample.WHOLE_RUN, row.score));
      }
    }
    double mean = alike.stream().mapToDouble(Row::score).average().orElseThrow();
    double rounding = alike.stream().mapToDouble(Row::rounding).average().orElseThrow();
    return new Row(first.key, first.unit, mean, first.error, first.iterations, all, rounding);
  }
}
