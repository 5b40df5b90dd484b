package dev.poolbench.sizer.trace;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's arrivals, which all have the form of the first: a date with a time, a length of
 * time from some origin, or a bare number since 1970. Throws {@link IllegalArgumentException} with
 * the cause.
 */
final class ArrivalCells {
  private static final double EARLIEST_NANOS =
      Instant.parse("2010-01-01T00:00:00Z").getEpochSecond() * 1e9;
  private static final double LATEST_NANOS =
      Instant.parse("2050-01-01T00:00:00Z").getEpochSecond() * 1e9;
  private static final Map<String, Double> EPOCH_UNITS =
      Map.of("seconds", 1e9, "milliseconds", 1e6, "microseconds", 1e3, "nanoseconds", 1.0);
  private static final double FURTHEST_NANOS = 4e18;

  private final TimeCells lengths;
  private final @Nullable Timestamps timestamps;
  private final Map.@Nullable Entry<String, Double> epochUnit;
  private final boolean timesOfDay;

  ArrivalCells(TimeCells lengths, String first) {
    this.lengths = lengths;
    timestamps = Timestamps.isOne(first) ? new Timestamps() : null;
    timesOfDay = timestamps == null && first.contains(":");
    epochUnit =
        timestamps == null && lengths.isBare(first) && first.matches("\\d.*")
            ? EPOCH_UNITS.entrySet().stream()
                .filter(unit -> isRecent(lengths.bareNumber(first) * unit.getValue()))
                .findFirst()
                .orElse(null)
            : null;
  }

  private static boolean isRecent(double nanos) {
    return nanos > EARLIEST_NANOS && nanos < LATEST_NANOS;
  }

  long nanos(String cell) {
    if (timestamps != null) {
      return timestamps.nanos(cell);
    }
    double nanos =
        epochUnit == null ? lengths.nanos(cell) : lengths.bareNumber(cell) * epochUnit.getValue();
    if (Double.isNaN(nanos)) {
      throw new IllegalArgumentException("the arrival is missing");
    }
    if (Math.abs(nanos) > FURTHEST_NANOS) {
      throw new IllegalArgumentException("'" + cell + "' is centuries away; check its unit");
    }
    return Math.round(nanos);
  }

  /** Whether they have no date, and so cannot show a midnight. */
  boolean areTimesOfDay() {
    return timesOfDay;
  }

  Optional<String> assumption() {
    return Optional.ofNullable(epochUnit)
        .map(
            unit ->
                "The arrivals have no unit, and by their size are "
                    + unit.getKey()
                    + " since 1970.");
  }
}
