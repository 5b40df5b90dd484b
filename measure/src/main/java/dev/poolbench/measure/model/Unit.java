package dev.poolbench.measure.model;

import java.util.Locale;

/**
 * A score's unit.
 *
 * @param scale what one of it is worth among the units of its kind
 */
public record Unit(String text, Kind kind, double scale) {
  /** Better and worse follow from this, since a secondary row repeats its parent's mode. */
  public enum Kind {
    RATE,
    TIME,
    BYTES,
    OTHER
  }

  public static Unit parse(String text) {
    String plain = text.toLowerCase(Locale.ROOT);
    Double perOperation =
        TimeUnits.nanosIn(plain.endsWith("/op") ? plain.substring(0, plain.length() - 3) : plain);
    Double period = plain.startsWith("ops/") ? TimeUnits.nanosIn(plain.substring(4)) : null;
    if (perOperation != null) {
      return new Unit(plain, Kind.TIME, perOperation / 1e9);
    }
    if (period != null) {
      return new Unit(plain, Kind.RATE, 1 / (period / 1e9));
    }
    return plain.equals("b/op") ? new Unit("B/op", Kind.BYTES, 1) : new Unit(text, Kind.OTHER, 1);
  }

  public boolean higherIsBetter() {
    return kind == Kind.RATE;
  }

  public boolean convertsTo(Unit other) {
    return kind == other.kind && (kind != Kind.OTHER || text.equalsIgnoreCase(other.text));
  }

  @Override
  public String toString() {
    return text;
  }
}
