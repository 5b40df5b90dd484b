package dev.poolbench.results;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * One result.
 *
 * @param error the half-width of JMH's 99.9% interval, or NaN
 * @param samples how many iterations lie behind that error
 * @param forks the mean of each fork, in order; empty if the file does not give them
 * @param run names the interleaved rounds that the forks belong to; empty if unknown
 * @param forksAreRuns whether {@code forks} holds the scores of repeated runs, and {@code error}
 *     that of one run
 */
public record Row(
    RowKey key,
    Unit unit,
    double score,
    double error,
    long samples,
    List<Double> forks,
    String run,
    boolean forksAreRuns) {
  public Row(
      RowKey key,
      Unit unit,
      double score,
      double error,
      long samples,
      List<Double> forks,
      String run) {
    this(key, unit, score, error, samples, forks, run, false);
  }

  public boolean higherIsBetter() {
    return unit.higherIsBetter();
  }

  /** Throws {@link BadInputException} if the units measure different things. */
  public Row in(Unit other) {
    if (unit.equals(other)) {
      return this;
    }
    if (!unit.convertsTo(other)) {
      throw new BadInputException(
          "%s is in %s in one file and in %s in another".formatted(key, other, unit));
    }
    double factor = unit.scale() / other.scale();
    return new Row(
        key,
        other,
        score * factor,
        error * factor,
        samples,
        forks.stream().map(fork -> fork * factor).toList(),
        run,
        forksAreRuns);
  }

  /** The same, with no value below the floor. */
  public Row atLeast(double floor) {
    return new Row(
        key,
        unit,
        Math.max(score, floor),
        error,
        samples,
        forks.stream().map(fork -> Math.max(fork, floor)).toList(),
        run,
        forksAreRuns);
  }

  /** One row from repeated runs. A run that gives no forks counts as one. */
  static Row pooled(List<Row> repeats) {
    Row first = repeats.get(0);
    if (repeats.size() == 1) {
      return first;
    }
    List<Double> forks =
        repeats.stream()
            .map(row -> row.in(first.unit))
            .flatMap(row -> row.forks.isEmpty() ? Stream.of(row.score) : row.forks.stream())
            .toList();
    double mean =
        repeats.stream().mapToDouble(row -> row.in(first.unit).score).average().orElseThrow();
    return new Row(
        first.key,
        first.unit,
        mean,
        first.error,
        first.samples,
        forks,
        repeats.stream().map(Row::run).collect(joining()),
        repeats.stream().anyMatch(row -> row.forks.isEmpty()));
  }
}
