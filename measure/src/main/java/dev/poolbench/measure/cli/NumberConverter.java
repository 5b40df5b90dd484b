package dev.poolbench.measure.cli;

import dev.poolbench.measure.io.Numbers;
import picocli.CommandLine;

/** Reads a number with either decimal mark. */
public final class NumberConverter implements CommandLine.ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    try {
      return new Numbers(true).read(text.strip());
    } catch (NumberFormatException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }
}
