package dev.poolbench.measure.stats;

import dev.poolbench.measure.model.Series;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The levels that fit a series best, when each change of level has a price and no single run can
 * cost more than a part of that price. So odd runs are outvoted, however odd they are.
 *
 * @param pieces without the odd runs, unless so many in a row are odd that they are a piece
 *     themselves
 * @param noise the standard deviation of one run's log score
 * @param price of a change, in units of the noise's variance
 */
record Levels(List<Piece> pieces, double noise, double price, int freedom) {
  static final int FEWEST_RUNS = 7;

  /** That a flat series shows a step, by Bonferroni's bound over the places where it could. */
  private static final double FALSE_ALARM = 0.002;

  /** Of the price. A level at either end then takes three runs, and an excursion five. */
  private static final double MOST_FOR_A_RUN = 0.45;

  private static final double LEAST_NOISE = 0.003;

  /** The upper quartile of the distance between two standard normal values. */
  private static final double QUARTILE_OF_A_GAP = 1.627;

  private static final int REFITS = 2;

  static Levels of(Series series) {
    double[] values =
        series.points().stream().mapToDouble(point -> Math.log(point.score())).toArray();
    double least = Math.max(LEAST_NOISE, series.rounding());
    double price =
        Math.pow(
            TDistribution.of(values.length - 2)
                .inverseSurvivalProbability(FALSE_ALARM / 2 / values.length),
            2);
    // Not the median, which would take a row that flips between two speeds for a quiet one.
    double[] gaps =
        IntStream.range(1, values.length)
            .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
            .toArray();
    double noise =
        Math.max(least, Quantile.withDefaults().evaluate(gaps, 0.75) / QUARTILE_OF_A_GAP);
    double[] fitted = fit(values, noise, price);
    int freedom = 1;
    for (int i = 0; i < REFITS; i++) {
      List<Piece> regular = new Runs(series, values, fitted).regular();
      freedom = Math.max(1, regular.stream().mapToInt(piece -> piece.count() - 1).sum());
      noise =
          Math.max(least, Math.sqrt(regular.stream().mapToDouble(Piece::misfit).sum() / freedom));
      fitted = fit(values, noise, price);
    }
    return new Levels(new Runs(series, values, fitted).pieces(), noise, price, freedom);
  }

  /**
   * Viterbi's algorithm, over levels a quarter of the noise apart. Gives each run its level, or NaN
   * if it is odd.
   */
  private static double[] fit(double[] values, double noise, double price) {
    double[] levels =
        Arrays.stream(values).map(value -> Math.rint(4 * value / noise) / 4).distinct().toArray();
    double cap = MOST_FOR_A_RUN * price;
    double[] cost = new double[levels.length];
    int[] since = new int[levels.length];
    int[] bestSince = new int[values.length];
    double[] bestLevel = new double[values.length];
    double least = 0;
    for (int i = 0; i < values.length; i++) {
      int best = 0;
      for (int level = 0; level < levels.length; level++) {
        if (least + price < cost[level]) {
          cost[level] = least + price;
          since[level] = i;
        }
        double distance = values[i] / noise - levels[level];
        cost[level] += Math.min(cap, distance * distance);
        best = cost[level] < cost[best] ? level : best;
      }
      least = cost[best];
      bestSince[i] = since[best];
      bestLevel[i] = levels[best];
    }
    double[] fitted = new double[values.length];
    for (int end = values.length - 1; end >= 0; end = bestSince[end] - 1) {
      for (int i = bestSince[end]; i <= end; i++) {
        fitted[i] =
            Math.abs(values[i] / noise - bestLevel[end]) < Math.sqrt(cap)
                ? bestLevel[end] * noise
                : Double.NaN;
      }
    }
    return fitted;
  }
}
