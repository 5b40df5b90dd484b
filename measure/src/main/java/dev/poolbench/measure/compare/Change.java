package dev.poolbench.measure.compare;

import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.model.Row;
import org.jspecify.annotations.Nullable;

/**
 * One row in two runs.
 *
 * @param candidate in the base's unit
 * @param ratio the candidate's score over the base's, if the two could be compared
 * @param basis what the verdict rests on, or why there is no ratio
 * @param detectable the change for the worse that such data would show nine times in ten, as a
 *     share; NaN without an interval
 * @param moreRounds how many more would probably settle an inconclusive row; else 0, as also if no
 *     number within reason would, or if the data have no rounds
 */
public record Change(
    @Nullable Row base,
    @Nullable Row candidate,
    @Nullable Ratio ratio,
    Verdict verdict,
    String basis,
    double detectable,
    int moreRounds) {
  static Change unjudged(@Nullable Row base, @Nullable Row candidate, Verdict verdict, String why) {
    return new Change(base, candidate, null, verdict, why, Double.NaN, 0);
  }

  /** Whether both runs have the row, and any reference row that it needs. */
  public boolean isShared() {
    return verdict != Verdict.MISSING && verdict != Verdict.NEW;
  }

  /** Whether more rounds could still give it another verdict. */
  public boolean isUndecided() {
    return verdict == Verdict.INCONCLUSIVE && ratio != null;
  }

  /** Whether the estimate, however unsure, is so many times as bad as the base. */
  public boolean looksWorseBy(double factor) {
    return timesAsBad() > factor;
  }

  /** Above 1 if the candidate is worse, whatever the unit. NaN without a ratio. */
  public double timesAsBad() {
    return harm().value();
  }

  /** Whether this change is worse than another measurement of it, beyond the noise of both. */
  public boolean isClearlyWorseThan(Change other) {
    return harm().over(other.harm()).low() > 1;
  }

  /** For one look, and so without the allowance for stopping early. */
  private Ratio harm() {
    if (ratio == null) {
      return Ratio.withoutInterval(Double.NaN);
    }
    Ratio plain = new Ratio(ratio.log(), ratio.error(), ratio.freedom());
    return row().unit().higherIsBetter() ? plain.inverse() : plain;
  }

  /** Whichever side there is. */
  public Row row() {
    return base != null ? base : requireNonNull(candidate);
  }
}
