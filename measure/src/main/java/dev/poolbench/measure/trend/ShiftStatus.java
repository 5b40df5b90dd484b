package dev.poolbench.measure.trend;

import dev.poolbench.measure.trend.Finding.Status;
import dev.poolbench.measure.trend.Series.Point;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Says what has become of one row's shifts.
 *
 * @param shifts oldest first, without those that came with a new environment
 * @param tolerance as a logarithm
 */
record ShiftStatus(
    RowShifts row, List<Shift> shifts, int runs, int acceptedUpTo, double tolerance) {
  private static final int USUAL_GAP = 3;
  private static final int LATEST_RUNS = 10;

  /** The run is the shift's own, or that of the common move to which it belongs. */
  Status of(Shift shift, int run) {
    double sign = Math.signum(shift.ratio().log());
    double left = Math.abs(shift.ratio().log());
    for (Shift later : shifts.subList(shifts.indexOf(shift) + 1, shifts.size())) {
      left += sign * later.ratio().log();
      if (left <= tolerance) {
        return Status.UNDONE;
      }
    }
    if (isGone()) {
      return Status.GONE;
    }
    return run <= acceptedUpTo && sinceAcceptance(shift) <= tolerance
        ? Status.ACCEPTED
        : Status.STANDS;
  }

  /** Whether the latest scores themselves are still beyond the tolerance. */
  boolean showsStill(Shift shift) {
    List<Point> points = row.series.points();
    List<Point> latest =
        points.subList(
            Math.max(row.indexOf(shift.until()), points.size() - LATEST_RUNS), points.size());
    return Math.signum(shift.ratio().log())
            * (RunWideShift.level(latest) - Math.log(shift.before()))
        > tolerance;
  }

  /** How far a creep has gone on since it was accepted. */
  private double sinceAcceptance(Shift shift) {
    return shift.kind() == Shift.Shape.CREEP && shift.until() > acceptedUpTo
        ? Math.abs(row.at(shift.until()) - row.at(acceptedUpTo))
        : 0;
  }

  /** A row that is measured only now and then is not gone in between. */
  private boolean isGone() {
    List<Point> points = row.series.points();
    int longestGap =
        IntStream.range(1, points.size())
            .map(i -> points.get(i).run() - points.get(i - 1).run())
            .max()
            .orElse(0);
    return runs - 1 - points.get(points.size() - 1).run() > Math.max(USUAL_GAP, longestGap);
  }
}
