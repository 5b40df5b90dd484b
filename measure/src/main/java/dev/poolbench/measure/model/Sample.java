package dev.poolbench.measure.model;

/**
 * What one JVM measured of one row.
 *
 * @param run names the interleaved rounds that it belongs to; empty if unknown
 */
public record Sample(String run, int round, double value) {
  /** The round of a sample that is a whole run's score, because its file does not give the JVMs. */
  public static final int WHOLE_RUN = -1;

  public boolean sharesRoundWith(Sample other) {
    return !run.isEmpty() && run.equals(other.run) && round == other.round;
  }
}
