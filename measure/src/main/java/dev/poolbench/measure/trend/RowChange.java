package dev.poolbench.measure.trend;

import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;

/** A shift in one row of a history, or in all of them together, and what has become of it. */
public record RowChange(RowKey key, Unit unit, Shift shift, Status status) {
  /** Stands for the rows that moved together. */
  static final RowKey ALL_ROWS = RowKey.of("(all rows)", 0);

  /** Only a slowdown or a missing row that stands is a failure. */
  public enum Status {
    STANDS,
    /** Later shifts undid it, to within the tolerance. */
    UNDONE,
    ACCEPTED,
    /** The row is no longer measured. */
    GONE,
    /** It came with another machine, JVM or engine. */
    ENVIRONMENT
  }

  public Verdict verdict() {
    if (shift.kind() == Shift.Shape.END) {
      return Verdict.MISSING;
    }
    return shift.ratio().log() > 0 == unit.higherIsBetter() ? Verdict.FASTER : Verdict.SLOWER;
  }

  /** How far the score moved, as a logarithm. A missing row has moved further than any. */
  double size() {
    return shift.kind() == Shift.Shape.END
        ? Double.POSITIVE_INFINITY
        : Math.abs(shift.ratio().log());
  }

  public boolean fails() {
    return verdict() != Verdict.FASTER && status == Status.STANDS;
  }
}
