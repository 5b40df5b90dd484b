package dev.poolbench.sizer.cli;

import dev.poolbench.measure.cli.TimeConverter;
import dev.poolbench.sizer.search.Targets.Target;
import picocli.CommandLine;

/** Reads {@code 40ms} or {@code search=40ms}. */
final class TargetConverter implements CommandLine.ITypeConverter<Target> {
  @Override
  public Target convert(String text) {
    int split = text.lastIndexOf('=');
    return new Target(
        text.substring(0, Math.max(0, split)).strip(),
        new TimeConverter().convert(text.substring(split + 1)));
  }
}
