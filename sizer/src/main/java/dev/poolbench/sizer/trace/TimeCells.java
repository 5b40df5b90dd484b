package dev.poolbench.sizer.trace;

import dev.poolbench.measure.io.Numbers;
import dev.poolbench.measure.model.TimeUnits;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's lengths of time: {@code 12.5} under a header with a unit, {@code 12,5 ms},
 * {@code 0:00:00.0125} or {@code PT0.0125S}. Throws {@link IllegalArgumentException} with the
 * cause.
 */
final class TimeCells {
  private static final Pattern CLOCK =
      Pattern.compile("(\\d{1,4}):([0-5]\\d):([0-5]\\d(?:[.,]\\d+)?)");

  private final CsvColumn column;
  private final Numbers numbers;
  private final @Nullable Double nanosPerUnit;

  TimeCells(CsvColumn column, Numbers numbers) {
    this.column = column;
    this.numbers = numbers;
    this.nanosPerUnit = column.nanosPerUnit();
  }

  /** Lets a cell show what the file's decimal mark is. */
  void observe(String cell) {
    if (!cell.contains(":")) {
      numbers.observe(numberIn(cell));
    }
  }

  /** NaN for a cell that is empty or says that it is. */
  double nanos(String cell) {
    if (cell.startsWith("PT")) {
      try {
        Duration time = Duration.parse(cell);
        return time.toSeconds() * 1e9 + time.toNanosPart();
      } catch (DateTimeParseException e) {
        throw notATime(cell);
      }
    }
    if (cell.indexOf(':') >= 0) {
      Matcher clock = CLOCK.matcher(cell);
      if (!clock.matches()) {
        throw notATime(cell);
      }
      return 3600e9 * Integer.parseInt(clock.group(1))
          + 60e9 * Integer.parseInt(clock.group(2))
          + 1e9 * Double.parseDouble(clock.group(3).replace(',', '.'));
    }
    String number = numberIn(cell);
    double value = numbers.read(number);
    Double unit =
        number.length() == cell.length()
            ? nanosPerUnit
            : TimeUnits.nanosIn(cell.substring(unitStart(cell)));
    if (unit != null) {
      return value * unit;
    }
    if (number.length() < cell.length()) {
      throw notATime(cell);
    }
    if (value == 0 || Double.isNaN(value)) {
      return value;
    }
    throw new IllegalArgumentException(
        "'%s' has no unit; put one in the cell, or in the header as in '%s (ms)'"
            .formatted(cell, column.name()));
  }

  /** Whether neither the cell nor the header has a unit. */
  boolean isBare(String cell) {
    return nanosPerUnit == null && cell.indexOf(':') < 0 && unitStart(cell) == cell.length();
  }

  double bareNumber(String cell) {
    return numbers.read(cell);
  }

  private static String numberIn(String cell) {
    int end = unitStart(cell);
    while (end > 0 && Character.isSpaceChar(cell.charAt(end - 1))) {
      end--;
    }
    // Without a digit before it, the word is no unit: NaN, N/A.
    return end > 0 && Character.isDigit(cell.charAt(end - 1)) ? cell.substring(0, end) : cell;
  }

  private static int unitStart(String cell) {
    int start = cell.length();
    while (start > 0 && Character.isLetter(cell.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static IllegalArgumentException notATime(String cell) {
    return new IllegalArgumentException(
        "'" + cell + "' is not a time such as 12.5ms, 0:00:01.25 or 2026-03-01T12:00:00.125Z");
  }
}
