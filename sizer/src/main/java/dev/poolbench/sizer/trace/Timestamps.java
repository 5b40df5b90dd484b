package dev.poolbench.sizer.trace;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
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
          "(?i)(?<date>\\w[^:]{5,30}?)(?:[T_:]|,?\\h+)(?<clock>\\d\\d?:[0-5]\\d)"
              + "(?::(?<second>[0-6]\\d)(?:[.,:](?<fraction>\\d{1,9})\\d*)?)?"
              + "\\h*(?<half>[AP]M)?\\h*(?<named>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?(?:\\[.*])?");
  private static final Pattern BETWEEN_FIELDS = Pattern.compile("[-./,\\h]+");
  private static final DateTimeFormatter HOURS_24 = formatter("H:mm");
  // Unlike the strict style, this one takes 0:30 AM for 12:30 AM.
  private static final DateTimeFormatter HOURS_12 =
      formatter("h:mma").withResolverStyle(ResolverStyle.SMART);
  private static final int MOST_DAYS = 36_500;

  /** The orders of day, month and year that have fitted every date so far. */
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
              .map(Timestamps::formatter)
              .toList());

  private final Map<String, Long> daysByDate = new HashMap<>();
  private @Nullable String firstDate;
  private boolean zoned;

  private static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }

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
    try {
      return timeOfDay(parts)
          .plusDays(days)
          .minusSeconds(offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds())
          .toNanos();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          e instanceof DateTimeParseException
              ? "'" + cell + "' has no such hour"
              : "'" + offset + "' is no time zone",
          e);
    }
  }

  /** The seconds are read as a duration, since a LocalTime would refuse a leap second. */
  private static Duration timeOfDay(Matcher parts) {
    String half = requireNonNullElse(parts.group("half"), "");
    LocalTime clock =
        LocalTime.parse(parts.group("clock") + half, half.isEmpty() ? HOURS_24 : HOURS_12);
    String seconds =
        requireNonNullElse(parts.group("second"), "0")
            + "."
            + requireNonNullElse(parts.group("fraction"), "0");
    return Duration.parse("PT" + seconds + "S").plusNanos(clock.toNanoOfDay());
  }

  private long daysBetween(String first, String date) {
    SortedSet<Long> distances = new TreeSet<>();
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
    if (distances.isEmpty() || Math.abs(distances.first()) >= MOST_DAYS) {
      throw new IllegalArgumentException(
          "'%s' is not a date, or not one like the others; write dates as 2026-03-01"
              .formatted(date));
    }
    return distances.first();
  }

  private static LocalDate parse(String date, DateTimeFormatter order) {
    return LocalDate.parse(BETWEEN_FIELDS.matcher(date).replaceAll(" ").strip(), order);
  }
}
