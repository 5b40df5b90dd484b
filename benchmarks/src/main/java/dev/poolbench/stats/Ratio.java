package dev.poolbench.stats;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * An estimate of one score divided by another, held as a logarithm.
 *
 * @param error the standard error of {@code log}, or NaN if the data give none
 * @param freedom the degrees of freedom of that error
 */
public record Ratio(double log, double error, double freedom) {
  /** Compares forks round by round, which cancels the drift that both sides shared. */
  public static Ratio paired(List<Double> tops, List<Double> bottoms) {
    double[] logs =
        IntStream.range(0, Math.min(tops.size(), bottoms.size()))
            .mapToDouble(round -> Math.log(tops.get(round) / bottoms.get(round)))
            .toArray();
    double error =
        logs.length < 2 ? Double.NaN : Math.sqrt(Variance.of(logs).getAsDouble() / logs.length);
    return new Ratio(Mean.of(logs).getAsDouble(), error, logs.length - 1);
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
    return hasInterval() ? error * TDistribution.of(freedom).inverseSurvivalProbability(tail) : 0;
  }
}
