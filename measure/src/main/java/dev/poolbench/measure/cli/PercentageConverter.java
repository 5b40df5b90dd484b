package dev.poolbench.measure.cli;

import dev.poolbench.measure.report.Figures;
import picocli.CommandLine;

/** Reads {@code 10%}, {@code 2,5 %} or {@code 10} as a share. */
final class PercentageConverter implements CommandLine.ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    String number = text.replace("%", "").strip().replace(',', '.');
    if (!number.matches("\\d{1,4}(\\.\\d{1,2})?")) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a percentage such as 10%");
    }
    double percent = Double.parseDouble(number);
    if (percent > 0 && percent <= 1 && !text.contains("%")) {
      throw new CommandLine.TypeConversionException(
          "'%s' could be %s%% or %s%%; add the percent sign"
              .formatted(text, number, Figures.of(100 * percent)));
    }
    return percent / 100;
  }
}
