package dev.poolbench.measure.trend;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.trend.Series.Point;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * How all rows moved at one run, whether or not each shows a step by itself.
 *
 * @param slowdowns by row, as logarithms; a row that was not measured on both sides has none
 * @param typical their median
 * @param spread their standard deviation, estimated so that outliers do not count
 */
record RunWideShift(Map<RowShifts, Double> slowdowns, double typical, double spread) {
  private static final int RUNS_ON_EACH_SIDE = 10;
  private static final int FEWEST_ROWS = 3;
  private static final double MOST_ROWS = 0.8;
  private static final double DEVIATIONS_IN_A_MAD = 1.4826;
  private static final double ODD_IN_DEVIATIONS = 4;

  static RunWideShift at(int run, List<RowShifts> rows) {
    Map<RowShifts, Double> slowdowns = new LinkedHashMap<>();
    for (RowShifts row : rows) {
      List<Point> points = row.series.points();
      int split = row.indexOf(run);
      int from = Math.max(0, split - RUNS_ON_EACH_SIDE);
      int to = Math.min(points.size(), split + RUNS_ON_EACH_SIDE);
      // The window stops at the row's other steps.
      for (Shift other : row.all()) {
        if (other.kind() == Shift.Shape.STEP && !row.mayBeAt(other, run)) {
          int place = row.indexOf(other.run());
          from = place < split ? Math.max(from, place) : from;
          to = place > split ? Math.min(to, place) : to;
        }
      }
      if (from < split && split < to) {
        slowdowns.put(
            row,
            row.slowdown(level(points.subList(split, to)) - level(points.subList(from, split))));
      }
    }
    return of(slowdowns);
  }

  static RunWideShift of(Map<RowShifts, Double> slowdowns) {
    Collection<Double> all = slowdowns.values();
    double typical = median(all.stream().mapToDouble(it -> it));
    return new RunWideShift(
        slowdowns,
        typical,
        DEVIATIONS_IN_A_MAD * median(all.stream().mapToDouble(it -> Math.abs(it - typical))));
  }

  static double level(List<Point> points) {
    return median(points.stream().mapToDouble(point -> Math.log(point.score())));
  }

  private static double median(DoubleStream values) {
    return Median.withDefaults().evaluate(values.toArray());
  }

  /** Whether most rows moved alike. */
  boolean isShared() {
    long alike = slowdowns.values().stream().filter(it -> it / typical > 0.4).count();
    return slowdowns.size() >= FEWEST_ROWS && alike >= MOST_ROWS * slowdowns.size();
  }

  /** Whether this row moved too differently from the others to share their cause. */
  boolean standsOut(RowShifts row, double tolerance) {
    return slowdowns.size() >= FEWEST_ROWS
        && Math.abs(slowdowns.getOrDefault(row, typical) - typical)
            > Math.max(2 * tolerance, ODD_IN_DEVIATIONS * spread);
  }

  /** A ratio of times, so above 1 is slower. A median's error is a quarter more than a mean's. */
  Ratio ratio() {
    int rows = slowdowns.size();
    return new Ratio(
        typical, rows < FEWEST_ROWS ? Double.NaN : 1.25 * spread / Math.sqrt(rows), rows - 1);
  }
}
