package dev.poolbench.measure.trend;

import dev.poolbench.measure.trend.RowChange.Status;
import dev.poolbench.measure.trend.Series.Point;
import java.util.List;

/**
 * Says what has become of one row's shifts.
 *
 * @param shifts oldest first, without those that came with a new environment
 */
record ShiftStatus(
    RowShifts row, List<Shift> shifts, int runs, int acceptedUpTo, Tolerance tolerance) {
  private static final int LATEST_RUNS = 10;

  /** The run is the shift's own, or that of the common move to which it belongs. */
  Status of(Shift shift, int run) {
    double sign = Math.signum(shift.ratio().log());
    double left = shift.ratio().log();
    for (Shift later : shifts.subList(shifts.indexOf(shift) + 1, shifts.size())) {
      left += later.ratio().log();
      if (!tolerance.isExceededBy(left, sign)) {
        return Status.UNDONE;
      }
    }
    if (row.series.hasVanished(runs)) {
      return Status.GONE;
    }
    return run <= acceptedUpTo && !tolerance.isExceededBy(sinceAcceptance(shift))
        ? Status.ACCEPTED
        : Status.STANDS;
  }

  /** Whether the latest scores themselves are still beyond the tolerance. */
  boolean showsStill(Shift shift) {
    List<Point> points = row.series.points();
    List<Point> latest =
        points.subList(
            Math.max(row.indexOf(shift.until()), points.size() - LATEST_RUNS), points.size());
    return tolerance.isExceededBy(
        RunWideShift.level(latest) - Math.log(shift.before()), shift.ratio().log());
  }

  /** How far a creep has gone on since it was accepted. */
  private double sinceAcceptance(Shift shift) {
    return shift.kind() == Shift.Shape.CREEP && shift.until() > acceptedUpTo
        ? row.at(shift.until()) - row.at(acceptedUpTo)
        : 0;
  }
}
