package dev.poolbench.measure.cli;

import picocli.CommandLine.Option;

/** The help flag of a subcommand. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 99,
      description = "Shows this help.")
  boolean help;
}
