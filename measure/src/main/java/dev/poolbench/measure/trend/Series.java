package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.util.List;

/**
 * One row's scores over many runs.
 *
 * @param points in the order of the runs, without those that lack the row
 * @param rounding the usual share of a score that dropped digits may hide
 */
record Series(RowKey key, Unit unit, List<Point> points, double rounding) {
  /** A score above zero, and the index of its run. */
  record Point(int run, double score) {}
}
