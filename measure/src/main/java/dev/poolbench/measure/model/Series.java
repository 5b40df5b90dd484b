package dev.poolbench.measure.model;

import java.util.List;

/**
 * One row's scores over many runs.
 *
 * @param points in the order of the runs, without those that lack the row
 * @param rounding the usual share of a score that dropped digits may hide
 */
public record Series(RowKey key, Unit unit, List<Point> points, double rounding) {
  /** A score above zero, and the index of its run. */
  public record Point(int run, double score) {}
}
