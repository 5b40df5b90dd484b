package dev.poolbench.measure.compare;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * An estimate of a score, or of one score divided by another, held as a logarithm.
 *
 * @param log of the figure that is shown
 * @param error the standard error, or NaN if the data give none
 * @param freedom the degrees of freedom of that error
 * @param least the centre of the interval, at the lowest that a file's dropped digits allow
 * @param most that centre at the highest
 * @param sequential whether the data decided how much data to take, which needs a wider interval
 */
public record Ratio(
    double log, double error, double freedom, double least, double most, boolean sequential) {
  /** The standard normal's quantile at 90%. */
  private static final double NINE_IN_TEN = 1.2815515655;

  /** Beyond this the t distribution no longer changes. */
  private static final int MOST_FREEDOM = 1000;

  private record Tail(int freedom, double probability, boolean sequential) {}

  /** A quantile takes a search, and a large comparison asks for the same few over and over. */
  private static final Map<Tail, Double> QUANTILES = new ConcurrentHashMap<>();

  public Ratio(double log, double error, double freedom) {
    this(log, error, freedom, log, log, false);
  }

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
        sum > 0 ? sum * sum / (ours * ours / freedom + theirs * theirs / other.freedom) : 1,
        least - other.most,
        most - other.least,
        sequential || other.sequential);
  }

  /** This ratio, widened because rounding allows any value between these two. */
  Ratio between(double low, double high) {
    return new Ratio(
        log,
        error,
        freedom,
        Math.min(log, Math.log(low)),
        Math.max(log, Math.log(high)),
        sequential);
  }

  /** This interval, shown with a figure that need not be its centre. */
  Ratio showing(double value) {
    return new Ratio(Math.log(value), error, freedom, least, most, sequential);
  }

  Ratio asSequential() {
    return new Ratio(log, error, freedom, least, most, true);
  }

  /** What so many times the rounds would give, if the estimate and the noise stayed as they are. */
  Ratio withMoreRounds(double factor) {
    return new Ratio(
        log, error / Math.sqrt(factor), (freedom + 1) * factor - 1, least, most, sequential);
  }

  /** Whether dropped digits widen the interval. */
  public boolean isRounded() {
    return least < most;
  }

  public double value() {
    return Math.exp(log);
  }

  public Ratio inverse() {
    return new Ratio(-log, error, freedom, -most, -least, sequential);
  }

  public boolean hasInterval() {
    return !Double.isNaN(error) || isRounded();
  }

  /** The lower end of the 95% confidence interval, stretched if need be to reach the figure. */
  public double low() {
    return Math.exp(Math.min(log, least - margin()));
  }

  public double high() {
    return Math.exp(Math.max(log, most + margin()));
  }

  private double margin() {
    return error > 0 ? error * errorsToShow(Holm.ALPHA) : 0;
  }

  /** How many standard errors have this two-sided p-value. */
  private double errorsToShow(double level) {
    return quantile(new Tail(whole(freedom), sequential ? level : level / 2, sequential));
  }

  /** This ratio, with the wider interval that belongs to a stricter level. */
  Ratio atLevel(double level) {
    return new Ratio(
        log,
        error * errorsToShow(level) / errorsToShow(Holm.ALPHA),
        freedom,
        least,
        most,
        sequential);
  }

  /**
   * How far beyond a bound the true logarithm must lie, for a test at this level to show it nine
   * times in ten. The error varies from run to run too, so this is a quantile of the noncentral t
   * distribution, in its normal approximation.
   */
  double distanceCaught(double level) {
    double t = errorsToShow(level);
    double errors =
        t * (1 - 0.25 / whole(freedom)) + NINE_IN_TEN * Math.sqrt(1 + 0.5 * t * t / whole(freedom));
    return (error > 0 ? errors * error : 0) + (isRounded() ? most - least : 0);
  }

  /**
   * The p-value against "the true logarithm is at most this bound". It is two-sided like the
   * interval, so that it is under 5% only where the interval lies beyond the bound.
   */
  double pValueAbove(double bound) {
    // Short of the bound, no correction could make it significant.
    if (!(Math.min(log, least) > bound)) {
      return 1;
    }
    if (!(error > 0)) {
      return 0;
    }
    double t = (least - bound) / error;
    return sequential
        ? AnytimeValid.pValue(t, whole(freedom) + 1)
        : 2 * TDistribution.of(whole(freedom)).survivalProbability(t);
  }

  static double quantile(double freedom, double tail) {
    return quantile(new Tail(whole(freedom), tail, false));
  }

  private static double quantile(Tail tail) {
    return QUANTILES.computeIfAbsent(
        tail,
        key ->
            key.sequential()
                ? AnytimeValid.threshold(key.probability(), key.freedom() + 1)
                : TDistribution.of(key.freedom()).inverseSurvivalProbability(key.probability()));
  }

  private static int whole(double freedom) {
    return (int) Math.max(1, Math.min(freedom + 1e-9, MOST_FREEDOM));
  }
}
