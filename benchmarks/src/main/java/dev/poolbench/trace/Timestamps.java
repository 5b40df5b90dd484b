package dev.poolbench.trace;

import static java.time.temporal.ChronoUnit.DAYS;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's dates with times, as nanoseconds from the first one's midnight. Only the
 * distance between two dates matters, so day and month may stay unclear while it is the same either
 * way. Throws {@link IllegalArgumentException} with the cause.
 */
final class Timestamps {
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)(?<date>\\w[^:]{5,30}?)(?:[T_:]|,?\\h+)(?<hour>\\d\\d?):(?<minute>[0-5]\\d)"
              + "(?::(?<second>[0-6]\\d)(?:[.,:](?<fraction>\\d{1,9})\\d*)?)?"
              + "\\h*(?<half>[AP]M)?\\h*(?<named>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?(?:\\[.*])?");
  private static final Pattern BETWEEN_FIELDS = Pattern.compile("[-./,\\h]+");
  private static final int MOST_DAYS = 36_500;

  /** Those that have fitted every date so far. */
  private final List<DateTimeFormatter> orders =
      new ArrayList<>(
          Stream.of(
                  "uuuu M d",
                  "d M uuuu",
                  "M d uuuu",
                  "d M uu",
                  "M d uu",
                  "d MMM uuuu",
                  "d MMM uu",
                  "MMM d uuuu",
                  "d MMMM uuuu",
                  "MMMM d uuuu")
              .map(
                  pattern ->
                      new DateTimeFormatterBuilder()
                          .parseCaseInsensitive()
                          .appendPattern(pattern)
                          .toFormatter(Locale.US)
                          .withResolverStyle(ResolverStyle.STRICT))
              .toList());

  private final Map<String, Long> daysByDate = new HashMap<>();
  private @Nullable String firstDate;
  private boolean zoned;

  static boolean isOne(String cell) {
    return FORM.matcher(cell).matches();
  }

  long nanos(String cell) {
    Matcher parts = FORM.matcher(cell);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'" + cell + "' is not a date with a time, as the first arrival is");
    }
    String offset = parts.group("offset");
    boolean hasZone = offset != null || parts.group("named") != null;
    if (firstDate == null) {
      firstDate = parts.group("date");
      zoned = hasZone;
    }
    if (hasZone != zoned) {
      throw new IllegalArgumentException(
          "'" + cell + "' is ambiguous, since only some of the arrivals have a time zone");
    }
    String first = firstDate;
    long days = daysByDate.computeIfAbsent(parts.group("date"), date -> daysBetween(first, date));
    String second = parts.group("second");
    String fraction = parts.group("fraction");
    long seconds =
        ((days * 24 + hourOf(parts)) * 60 + Integer.parseInt(parts.group("minute"))) * 60
            + (second == null ? 0 : Integer.parseInt(second))
            - (offset == null ? 0 : secondsOf(offset));
    return seconds * 1_000_000_000
        + (fraction == null ? 0 : Long.parseLong(fraction + "0".repeat(9 - fraction.length())));
  }

  private static int hourOf(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (hour > (half == null ? 23 : 12)) {
      throw new IllegalArgumentException("'" + parts.group() + "' has no such hour");
    }
    return half == null ? hour : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
  }

  private static int secondsOf(String offset) {
    try {
      return ZoneOffset.of(offset).getTotalSeconds();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("'" + offset + "' is no time zone", e);
    }
  }

  private long daysBetween(String first, String date) {
    Set<Long> distances = new HashSet<>();
    for (DateTimeFormatter order : List.copyOf(orders)) {
      try {
        distances.add(DAYS.between(parse(first, order), parse(date, order)));
      } catch (DateTimeException notThisOrder) {
        orders.remove(order);
      }
    }
    if (distances.size() > 1) {
      throw new IllegalArgumentException(
          "'%s' after '%s' is ambiguous: the day or the month could come first; write dates as 2026-03-01"
              .formatted(date, first));
    }
    return distances.stream()
        .filter(days -> Math.abs(days) < MOST_DAYS)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "'"
                        + date
                        + "' is not a date, or not one like the others; write dates as 2026-03-01"));
  }

  private static LocalDate parse(String date, DateTimeFormatter order) {
    return LocalDate.parse(BETWEEN_FIELDS.matcher(date).replaceAll(" ").strip(), order);
  }
}
