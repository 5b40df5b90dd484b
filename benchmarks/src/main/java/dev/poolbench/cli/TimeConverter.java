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
  private static final double MOST_SECONDS = 60;

  @Override
  public Duration convert(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches() || Unit.parse(parts.group(2)).kind() != Unit.Kind.TIME) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a time with a unit, such as 200us, 5ms or 2s");
    }
    double seconds = new Amount().convert(parts.group(1)) * Unit.parse(parts.group(2)).scale();
    if (seconds > MOST_SECONDS) {
      throw new CommandLine.TypeConversionException("'" + text + "' is over the limit of a minute");
    }
    return Duration.ofNanos(Math.round(seconds * 1e9));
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
