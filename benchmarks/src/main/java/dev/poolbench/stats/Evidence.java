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

  public static Evidence of(Row row) {
    if (row.forks().size() > 1 && row.forks().stream().allMatch(fork -> fork > 0)) {
      return FORKS;
    }
    // In sample mode the error describes the spread of single calls, not of runs.
    boolean usable =
        row.score() > 0
            && row.error() >= 0
            && Double.isFinite(row.error())
            && row.samples() > 2
            && !row.key().mode().equals("sample");
    return usable ? SCORE_ERROR : TOLERANCE_ONLY;
  }

  static Evidence of(Row one, Row other) {
    Evidence weaker = of(one).orWeaker(of(other));
    boolean sameRounds =
        !one.run().isEmpty()
            && one.run().equals(other.run())
            && one.forks().size() == other.forks().size();
    return weaker == FORKS && sameRounds ? PAIRED : weaker;
  }

  Evidence orWeaker(Evidence other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** A row's score with its uncertainty. Over forks, that is their geometric mean. */
  public static Ratio estimate(Row row) {
    return switch (of(row)) {
      case PAIRED, FORKS -> meanOf(row.forks().stream().mapToDouble(Math::log).toArray());
      case SCORE_ERROR -> {
        double freedom = row.samples() - 1.0;
        double error = POOLING * row.error() / Ratio.quantile(freedom, 0.0005) / row.score();
        yield new Ratio(Math.log(row.score()), error, freedom)
            .over(new Ratio(0, NOISE_FLOOR, Double.POSITIVE_INFINITY));
      }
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

  private static Ratio meanOf(double[] logs) {
    return new Ratio(
        Mean.of(logs).getAsDouble(),
        Math.sqrt(Variance.of(logs).getAsDouble() / logs.length),
        logs.length - 1);
  }
}
