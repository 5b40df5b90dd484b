package dev.poolbench.stats;

import dev.poolbench.results.Row;
import dev.poolbench.testkit.Labelled;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;

/** What an estimate rests on, best first. */
public enum Evidence implements Labelled {
  /** Forks from the same interleaved rounds, compared round by round. */
  PAIRED,
  /** Forks, or repeated runs, as independent observations. */
  FORKS,
  /** JMH's own error, widened. */
  SCORE_ERROR,
  /** No measure of the noise: the plain tolerance decides. */
  TOLERANCE_ONLY;

  /**
   * JMH pools all forks' iterations as if independent, which understates the error 1.5 to 2.2
   * times.
   */
  private static final double POOLING = 2;

  /** The noise between runs that no iteration shows, as a share of the score. */
  private static final double NOISE_FLOOR = 0.03;

  private static final int REPORTED_ERRORS_FREEDOM = 4;

  public static Evidence of(Row row) {
    if (row.forks().size() > 1 && row.forks().stream().allMatch(fork -> fork > 0)) {
      return FORKS;
    }
    return hasUsableError(row) ? SCORE_ERROR : TOLERANCE_ONLY;
  }

  /** In sample mode the error describes the spread of single calls, not of runs. */
  private static boolean hasUsableError(Row row) {
    return row.score() > 0
        && row.error() >= 0
        && Double.isFinite(row.error())
        && row.samples() > 2
        && !row.key().mode().equals("sample");
  }

  static Evidence of(Row one, Row other) {
    Evidence weaker = of(one).orWeaker(of(other));
    boolean sameRounds =
        !one.run().isEmpty()
            && one.run().equals(other.run())
            && one.forks().size() == other.forks().size();
    return weaker == FORKS && sameRounds && !one.forksAreRuns() ? PAIRED : weaker;
  }

  Evidence orWeaker(Evidence other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** A row's score with its uncertainty. Over forks, that is their geometric mean. */
  public static Ratio estimate(Row row) {
    return switch (of(row)) {
      case PAIRED, FORKS -> {
        Ratio mean = meanOf(row.forks().stream().mapToDouble(Math::log).toArray());
        yield row.forksAreRuns() ? steadied(mean, row) : mean;
      }
      case SCORE_ERROR -> fromScoreError(row);
      case TOLERANCE_ONLY -> Ratio.withoutInterval(row.score());
    };
  }

  /** One row's score over another's, in any units of one kind. */
  public static Ratio ratio(Row top, Row bottom) {
    Row alike = top.in(bottom.unit());
    return switch (of(alike, bottom)) {
      case PAIRED ->
          meanOf(
              IntStream.range(0, bottom.forks().size())
                  .mapToDouble(
                      round -> Math.log(alike.forks().get(round) / bottom.forks().get(round)))
                  .toArray());
      case FORKS, SCORE_ERROR -> estimate(alike).over(estimate(bottom));
      case TOLERANCE_ONLY ->
          Ratio.withoutInterval(
              alike.score() == bottom.score() ? 1 : alike.score() / bottom.score());
    };
  }

  private static Ratio fromScoreError(Row row) {
    double freedom = row.samples() - 1.0;
    double error = POOLING * row.error() / Ratio.quantile(freedom, 0.0005) / row.score();
    return new Ratio(Math.log(row.score()), error, freedom)
        .over(new Ratio(0, NOISE_FLOOR, Double.POSITIVE_INFINITY));
  }

  /** Two or three runs say little of their own spread, so the error that each reports has a say. */
  private static Ratio steadied(Ratio mean, Row row) {
    double ofOneRun = hasUsableError(row) ? fromScoreError(row).error() : NOISE_FLOOR;
    double freedom = mean.freedom() + REPORTED_ERRORS_FREEDOM;
    double variance =
        mean.freedom() * mean.error() * mean.error()
            + REPORTED_ERRORS_FREEDOM * ofOneRun * ofOneRun / row.forks().size();
    return new Ratio(mean.log(), Math.sqrt(variance / freedom), freedom);
  }

  private static Ratio meanOf(double[] logs) {
    return new Ratio(
        Mean.of(logs).getAsDouble(),
        Math.sqrt(Variance.of(logs).getAsDouble() / logs.length),
        logs.length - 1);
  }
}
