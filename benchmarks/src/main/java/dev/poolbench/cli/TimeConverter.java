package dev.poolbench.cli;

import dev.poolbench.measure.io.Numbers;
import dev.poolbench.measure.model.Unit;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads {@code 200us}, {@code 0,5 ms} or {@code 2s}, up to a minute. */
final class TimeConverter implements CommandLine.ITypeConverter<Duration> {
  private static final Pattern FORM = Pattern.compile("(\\d[\\d.,]*|[.,]\\d+)\\s*(\\D+)");

  @Override
  public Duration convert(String text) {
    return read(text, "200us, 5ms or 2s", Duration.ofMinutes(1), "a minute");
  }

  private static Duration read(String text, String examples, Duration limit, String limitInWords) {
    Matcher parts = FORM.matcher(text.strip());
    Unit unit = Unit.parse(parts.matches() ? spelledAsJmhDoes(parts.group(2)) : "");
    if (unit.kind() != Unit.Kind.TIME) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a time with a unit, such as " + examples);
    }
    double seconds = new Amount().convert(parts.group(1)) * unit.scale();
    if (seconds > limit.toSeconds()) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is over the limit of " + limitInWords);
    }
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }

  private static String spelledAsJmhDoes(String unit) {
    return unit.replaceFirst("(?i)^(m|mins|minutes?)$", "min")
        .replaceFirst("(?i)^(h|hrs|hours?)$", "hr")
        .replaceFirst("(?i)^(secs|seconds?)$", "s");
  }

  /** Reads {@code 90s}, {@code 5m} or {@code 1,5 h}. */
  static final class UpToADay implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Duration time = read(text, "90s, 5m or 1h", Duration.ofDays(1), "a day");
      if (time.toSeconds() < 1) {
        throw new CommandLine.TypeConversionException("'" + text + "' is less than a second");
      }
      return time;
    }
  }

  /** Reads a number with either decimal mark. */
  static final class Amount implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      try {
        return new Numbers(true).read(text.strip());
      } catch (NumberFormatException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
