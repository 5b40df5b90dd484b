package dev.poolbench.cli;

import picocli.CommandLine.Option;

/** The help flag of a subcommand. */
final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 99,
      description = "Shows this help.")
  boolean help;
}
