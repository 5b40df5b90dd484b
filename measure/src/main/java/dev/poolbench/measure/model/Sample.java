package dev.poolbench.measure.model;

/**
 * What one JVM measured of one row.
 *
 * @param run names the interleaved rounds that it belongs to; empty if unknown
 * @param sequential whether the values themselves decided how many rounds there were
 */
public record Sample(String run, int round, double value, boolean sequential) {
  /** The round of a sample that is a whole run's score, because its file does not give the JVMs. */
  public static final int WHOLE_RUN = -1;

  public Sample(String run, int round, double value) {
    this(run, round, value, false);
  }

  public Sample with(int otherRound, double otherValue) {
    return new Sample(run, otherRound, otherValue, sequential);
  }

  public boolean sharesRoundWith(Sample other) {
    return !run.isEmpty() && run.equals(other.run) && round == other.round;
  }
}
