package dev.poolbench.measure.cli;

import dev.poolbench.measure.gate.JarBuild;
import dev.poolbench.measure.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a gate builds its two jars from a git repository. */
final class BuildOptions {
  @Option(
      names = "--base",
      paramLabel = "REF",
      description =
          "Builds this commit in a temporary work tree, and gates the working tree against it.")
  @Nullable String base;

  @Option(
      names = "--build",
      paramLabel = "COMMAND",
      description = "The shell command that builds the JMH jar. It goes with --base.")
  private @Nullable String command;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description = "The jar that --build makes. The file name may contain * and ?.")
  private @Nullable String jar;

  boolean isGiven() {
    return base != null || command != null || jar != null;
  }

  JarBuild build() {
    if (base == null || command == null || jar == null) {
      throw new BadInputException("--base, --build and --jar go together; give all three");
    }
    return new JarBuild(command, jar);
  }
}
