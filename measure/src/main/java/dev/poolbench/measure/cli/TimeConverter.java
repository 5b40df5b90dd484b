package dev.poolbench.measure.cli;

import dev.poolbench.measure.model.TimeUnits;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads {@code 200us}, {@code 0,5 ms} or {@code 2s}, up to a minute. */
public final class TimeConverter implements CommandLine.ITypeConverter<Duration> {
  private static final Pattern FORM = Pattern.compile("(\\d[\\d.,]*|[.,]\\d+)\\s*(\\D+)");
  private static final Pattern BETWEEN_PARTS = Pattern.compile("(?<=\\p{L})\\s*(?=\\d)");

  @Override
  public Duration convert(String text) {
    return read(text, "200us, 5ms or 2s", Duration.ofMinutes(1), "a minute");
  }

  private static Duration read(String text, String examples, Duration limit, String limitInWords) {
    double nanos = 0;
    for (String part : BETWEEN_PARTS.split(text.strip(), -1)) {
      Matcher parts = FORM.matcher(part);
      // A bare m means minutes only here: in a file it could as well be short for milliseconds.
      Double unit =
          parts.matches() ? TimeUnits.nanosIn(parts.group(2).replaceFirst("(?i)^m$", "min")) : null;
      if (unit == null) {
        throw new CommandLine.TypeConversionException(
            "'" + text + "' is not a time with a unit, such as " + examples);
      }
      nanos += new NumberConverter().convert(parts.group(1)) * unit;
    }
    if (nanos > limit.toNanos()) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is over the limit of " + limitInWords);
    }
    return Duration.ofNanos(Math.round(nanos));
  }

  /** Reads {@code 90s}, {@code 1m30s} or {@code 1,5 h}. */
  public static final class UpToADay implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Duration time = read(text, "90s, 5m or 1h", Duration.ofDays(1), "a day");
      if (time.toSeconds() < 1) {
        throw new CommandLine.TypeConversionException("'" + text + "' is less than a second");
      }
      return time;
    }
  }
}
