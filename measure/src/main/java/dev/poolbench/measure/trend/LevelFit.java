package dev.poolbench.measure.trend;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The piecewise-constant fit of a series with the least penalised cost. The cost of one run is
 * capped at a part of the penalty for a change of level, so no outlier can make a level by itself.
 *
 * @param segments without the outliers, unless enough of them in a row form a segment of their own
 * @param noise the standard deviation of one run's log score
 * @param penalty for a change of level, in units of the noise's variance
 */
record LevelFit(List<FittedSegment> segments, double noise, double penalty, int freedom) {
  static final int FEWEST_RUNS = 7;

  /** The chance that a flat series shows a step, by Bonferroni's bound over all its runs. */
  private static final double FALSE_ALARM = 0.002;

  /**
   * One run's greatest cost, as a share of the penalty. A new level at either end then needs three
   * runs, and one that comes and goes needs five.
   */
  private static final double MOST_FOR_A_RUN = 0.45;

  private static final double LEAST_NOISE = 0.003;

  /** The upper quartile of the distance between two standard normal values. */
  private static final double QUARTILE_OF_A_GAP = 1.627;

  private static final int REFITS = 2;

  static LevelFit of(Series series) {
    double[] values =
        series.points().stream().mapToDouble(point -> Math.log(point.score())).toArray();
    double least = Math.max(LEAST_NOISE, series.rounding());
    double penalty =
        Math.pow(
            TDistribution.of(values.length - 2)
                .inverseSurvivalProbability(FALSE_ALARM / 2 / values.length),
            2);
    // The upper quartile, since the median would take a row that flips between two speeds for a
    // quiet one.
    double[] gaps =
        IntStream.range(1, values.length)
            .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
            .toArray();
    double noise =
        Math.max(least, Quantile.withDefaults().evaluate(gaps, 0.75) / QUARTILE_OF_A_GAP);
    double[] fitted = fit(values, noise, penalty);
    int freedom = 1;
    for (int i = 0; i < REFITS; i++) {
      List<FittedSegment> regular = new SegmentBuilder(series, values, fitted).regular();
      freedom = Math.max(1, regular.stream().mapToInt(segment -> segment.count() - 1).sum());
      noise =
          Math.max(
              least,
              Math.sqrt(regular.stream().mapToDouble(FittedSegment::misfit).sum() / freedom));
      fitted = fit(values, noise, penalty);
    }
    return new LevelFit(
        new SegmentBuilder(series, values, fitted).segments(), noise, penalty, freedom);
  }

  /**
   * Viterbi's algorithm, over levels a quarter of the noise apart. Gives each run its level, or NaN
   * if it is an outlier.
   */
  private static double[] fit(double[] values, double noise, double penalty) {
    double[] levels =
        Arrays.stream(values).map(value -> Math.rint(4 * value / noise) / 4).distinct().toArray();
    double cap = MOST_FOR_A_RUN * penalty;
    double[] cost = new double[levels.length];
    int[] since = new int[levels.length];
    int[] bestSince = new int[values.length];
    double[] bestLevel = new double[values.length];
    double least = 0;
    for (int i = 0; i < values.length; i++) {
      int best = 0;
      for (int level = 0; level < levels.length; level++) {
        if (least + penalty < cost[level]) {
          cost[level] = least + penalty;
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
