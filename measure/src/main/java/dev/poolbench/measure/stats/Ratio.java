package dev.poolbench.measure.stats;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * An estimate of a score, or of one score divided by another, held as a logarithm.
 *
 * @param error the standard error of {@code log}, or NaN if the data give none
 * @param freedom the degrees of freedom of that error
 */
public record Ratio(double log, double error, double freedom) {
  /** Beyond this the t distribution no longer changes. */
  private static final int MOST_FREEDOM = 1000;

  private record Tail(int freedom, double probability) {}

  /** A quantile takes a search, and a large comparison asks for the same few over and over. */
  private static final Map<Tail, Double> QUANTILES = new ConcurrentHashMap<>();

  static Ratio withoutInterval(double value) {
    return new Ratio(Math.log(value), Double.NaN, 0);
  }

  /** The quotient of two independent estimates, with Welch's degrees of freedom. */
  Ratio over(Ratio other) {
    double ours = error * error;
    double theirs = other.error * other.error;
    double sum = ours + theirs;
    return new Ratio(
        log - other.log,
        Math.sqrt(sum),
        sum > 0 ? sum * sum / (ours * ours / freedom + theirs * theirs / other.freedom) : 1);
  }

  public double value() {
    return Math.exp(log);
  }

  public Ratio inverse() {
    return new Ratio(-log, error, freedom);
  }

  public boolean hasInterval() {
    return !Double.isNaN(error);
  }

  /** The lower end of the 95% confidence interval. */
  public double low() {
    return Math.exp(log - margin(0.025));
  }

  public double high() {
    return Math.exp(log + margin(0.025));
  }

  /** How far {@code log} strays to one side, by chance, with this probability. */
  double margin(double tail) {
    return hasInterval() ? error * quantile(freedom, tail) : 0;
  }

  /** The one-sided p-value against "the true logarithm is at most this bound". */
  double doubtAbove(double bound) {
    if (!(error > 0)) {
      return log > bound ? 0 : 1;
    }
    // Short of the bound, no correction could make it significant.
    return log <= bound
        ? 1
        : TDistribution.of(whole(freedom)).survivalProbability((log - bound) / error);
  }

  static double quantile(double freedom, double tail) {
    return QUANTILES.computeIfAbsent(
        new Tail(whole(freedom), tail),
        key -> TDistribution.of(key.freedom()).inverseSurvivalProbability(tail));
  }

  private static int whole(double freedom) {
    return (int) Math.max(1, Math.min(freedom + 1e-9, MOST_FREEDOM));
  }
}
