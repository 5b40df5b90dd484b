package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row's scores over many runs.
 *
 * @param points in the order of the runs, without those that lack the row
 * @param rounding the usual share of a score that dropped digits may hide
 */
record Series(RowKey key, Unit unit, List<Point> points, double rounding) {
  /** A score above zero, and the index of its run. */
  record Point(int run, double score) {}

  Point last() {
    return points.get(points.size() - 1);
  }

  /**
   * Whether the newest of so many runs should have had this row, and has not. A row that is
   * measured only now and then may stay away for as long as it has before.
   */
  boolean hasVanished(int runs) {
    int[] gaps =
        IntStream.range(1, points.size())
            .map(i -> points.get(i).run() - points.get(i - 1).run())
            .sorted()
            .toArray();
    boolean inEveryRun = gaps.length == 0 || gaps[gaps.length / 2] == 1;
    return runs - 1 - last().run() >= (inEveryRun ? 1 : gaps[gaps.length - 1]);
  }
}
