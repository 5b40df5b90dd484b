package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Numbers as people read them. */
public final class Figures {
  /** An interval from two or three rounds can reach this far. */
  private static final double BOUNDLESS = 1e12;

  /** People say "0.9 s", but "900 µs". */
  private static final double LEAST_SECONDS = 0.5;

  private static final double ROUNDS_TO_ONE = 0.9995;
  private static final List<Unit> TIMES =
      Stream.of("s", "ms", "µs", "ns").map(Unit::parse).toList();
  private static final List<Unit> TIMES_PER_OPERATION =
      TIMES.stream().map(time -> Unit.parse(time + "/op")).toList();
  private static final List<Unit> RATES =
      List.of(
          new Unit("M ops/s", Unit.Kind.RATE, 1e6),
          new Unit("k ops/s", Unit.Kind.RATE, 1e3),
          Unit.parse("ops/s"));

  private Figures() {}

  /** Three significant digits, and never fewer than the whole part. */
  public static String of(double value) {
    if (!Double.isFinite(value)) {
      return String.valueOf(value);
    }
    return Math.abs(value) >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Rounded up, in units that {@code --budget} takes. */
  static String time(Duration time) {
    long seconds = time.plusMillis(999).toSeconds();
    return seconds < 120 ? seconds + " s" : (seconds + 59) / 60 + " min";
  }

  public static String score(Row row) {
    return amount(row.score(), row.unit());
  }

  /** In the unit that suits its size, as in {@code 0.881 s} or {@code 12.3 M ops/s}. */
  public static String amount(double value, Unit unit) {
    Unit suited = suited(value, unit);
    return of(value * unit.scale() / suited.scale()) + " " + suited;
  }

  /** The unit of this kind in which the value is easiest to read. */
  public static Unit suited(double value, Unit unit) {
    List<Unit> largestFirst =
        switch (unit.kind()) {
          case TIME -> unit.text().endsWith("/op") ? TIMES_PER_OPERATION : TIMES;
          case RATE -> RATES;
          case BYTES, OTHER -> List.of();
        };
    double size = Math.abs(value) * unit.scale();
    if (largestFirst.isEmpty() || !(size > 0)) {
      return unit;
    }
    if (unit.kind() == Unit.Kind.TIME && size >= LEAST_SECONDS) {
      return largestFirst.get(0);
    }
    return largestFirst.stream()
        .filter(it -> size >= ROUNDS_TO_ONE * it.scale())
        .findFirst()
        .orElse(largestFirst.get(largestFirst.size() - 1));
  }

  public static String percent(double share) {
    return of(share) + "%";
  }

  public static String times(double ratio) {
    if (ratio > BOUNDLESS || ratio < 1 / BOUNDLESS) {
      return ratio > 1 ? "∞" : "0x";
    }
    return (ratio < 0.1 || !Double.isFinite(ratio) ? of(ratio) : decimals(ratio, 2)) + "x";
  }

  /** A ratio as a signed percentage. */
  public static String change(double ratio) {
    return ratio > BOUNDLESS
        ? "+∞"
        : (ratio >= 1 ? "+" : "") + decimals(100 * (ratio - 1), 1) + "%";
  }

  public static String interval(Ratio ratio, DoubleFunction<String> style) {
    return ratio.hasInterval() ? style.apply(ratio.low()) + " to " + style.apply(ratio.high()) : "";
  }

  private static String decimals(double value, int places) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString()
        : String.valueOf(value);
  }
}
