package dev.poolbench.measure.compare;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Sample;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;

/**
 * The ways to estimate a score or a ratio with its error, best first. Tables call this the basis.
 */
public enum Estimator {
  /** As {@link #PAIRED}, in a run that stopped when it had decided. */
  SEQUENTIAL,
  /** Forks from the same interleaved rounds, compared in each round that both rows had. */
  PAIRED,
  /** Forks, or repeated runs, as independent observations. */
  FORKS,
  /** JMH's own error, widened. */
  SCORE_ERROR,
  /** No measure of the noise: the plain tolerance decides. */
  TOLERANCE_ONLY;

  /**
   * JMH takes all forks' iterations as independent, which understates the error 1.5 to 2.2 times.
   */
  private static final double UNDERSTATEMENT = 2;

  /** The noise between runs that no iteration shows, as a share of the score. */
  private static final double NOISE_FLOOR = 0.03;

  private static final int REPORTED_ERRORS_FREEDOM = 4;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Estimator of(Row row) {
    if (row.samples().size() > 1 && row.samples().stream().allMatch(sample -> sample.value() > 0)) {
      return FORKS;
    }
    return hasUsableError(row) ? SCORE_ERROR : TOLERANCE_ONLY;
  }

  private static boolean hasUsableError(Row row) {
    return row.score() > 0
        && row.error() >= 0
        && Double.isFinite(row.error())
        && row.iterations() > 2;
  }

  static Estimator of(Row one, Row other) {
    Estimator weaker = of(one).orWeaker(of(other));
    List<Sample> ours = one.samples();
    boolean sameRounds =
        IntStream.range(0, Math.min(ours.size(), other.samples().size()))
            .allMatch(i -> ours.get(i).sharesRoundWith(other.samples().get(i)));
    if (weaker != FORKS || !sameRounds) {
      return weaker;
    }
    return ours.get(0).sequential() ? SEQUENTIAL : PAIRED;
  }

  Estimator orWeaker(Estimator other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** A row's score with its uncertainty. Over forks, the interval is about their geometric mean. */
  public static Ratio estimate(Row row) {
    return switch (of(row)) {
      case SEQUENTIAL, PAIRED, FORKS -> {
        Ratio mean = meanOf(DoubleStream.of(row.values()));
        boolean ofRuns = row.samples().stream().anyMatch(it -> it.round() == Sample.WHOLE_RUN);
        Ratio estimate = (ofRuns ? withReportedError(mean, row) : mean).showing(row.score());
        yield row.samples().get(0).sequential() ? estimate.asSequential() : estimate;
      }
      case SCORE_ERROR -> fromScoreError(row);
      case TOLERANCE_ONLY -> Ratio.withoutInterval(row.score());
    };
  }

  /** One row's score over another's, in any units of one kind. */
  public static Ratio ratio(Row top, Row bottom) {
    Row alike = top.in(bottom.unit());
    Ratio ratio = asWritten(alike, bottom);
    return alike.rounding() + bottom.rounding() == 0
        ? ratio
        : ratio.between(least(alike) / most(bottom), most(alike) / least(bottom));
  }

  private static double least(Row row) {
    return Math.max(0, row.score() - row.rounding());
  }

  /** Above zero, so that no quotient is undefined. */
  private static double most(Row row) {
    return Math.max(Double.MIN_NORMAL, row.score() + row.rounding());
  }

  private static Ratio asWritten(Row alike, Row bottom) {
    return switch (of(alike, bottom)) {
      case SEQUENTIAL -> roundByRound(alike, bottom).asSequential();
      case PAIRED -> roundByRound(alike, bottom);
      case FORKS, SCORE_ERROR -> estimate(alike).over(estimate(bottom));
      case TOLERANCE_ONLY ->
          Ratio.withoutInterval(
              alike.score() == bottom.score() ? 1 : alike.score() / bottom.score());
    };
  }

  /**
   * The figure is the quotient of the scores, so that a table's columns agree with each other. But
   * if one row went on for more rounds, those are left out, since the machine may have drifted by
   * then.
   */
  private static Ratio roundByRound(Row top, Row bottom) {
    double[] tops = top.values();
    double[] bottoms = bottom.values();
    int rounds = Math.min(tops.length, bottoms.length);
    return meanOf(IntStream.range(0, rounds).mapToDouble(i -> tops[i] / bottoms[i]))
        .showing(
            tops.length == bottoms.length
                ? top.score() / bottom.score()
                : DoubleStream.of(tops).limit(rounds).sum()
                    / DoubleStream.of(bottoms).limit(rounds).sum());
  }

  private static Ratio fromScoreError(Row row) {
    double freedom = row.iterations() - 1.0;
    double error = UNDERSTATEMENT * row.error() / Ratio.quantile(freedom, 0.0005) / row.score();
    return new Ratio(Math.log(row.score()), error, freedom)
        .over(new Ratio(0, NOISE_FLOOR, Double.POSITIVE_INFINITY));
  }

  /**
   * Two or three runs give a poor estimate of their spread, so it is pooled with the error that JMH
   * reports.
   */
  private static Ratio withReportedError(Ratio mean, Row row) {
    double ofOneRun = hasUsableError(row) ? fromScoreError(row).error() : NOISE_FLOOR;
    double freedom = mean.freedom() + REPORTED_ERRORS_FREEDOM;
    double variance =
        mean.freedom() * mean.error() * mean.error()
            + REPORTED_ERRORS_FREEDOM * ofOneRun * ofOneRun / row.samples().size();
    return new Ratio(mean.log(), Math.sqrt(variance / freedom), freedom);
  }

  private static Ratio meanOf(DoubleStream values) {
    double[] logs = values.map(Math::log).toArray();
    return new Ratio(
        Mean.of(logs).getAsDouble(),
        Math.sqrt(Variance.of(logs).getAsDouble() / logs.length),
        logs.length - 1);
  }
}
