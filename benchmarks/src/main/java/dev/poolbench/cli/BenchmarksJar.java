package dev.poolbench.cli;

import dev.poolbench.measure.cli.Commands;
import dev.poolbench.testkit.Supervisor;
import java.util.List;

/** The entry point of {@code benchmarks.jar}. */
public final class BenchmarksJar {
  private BenchmarksJar() {}

  public static void main(String[] arguments) {
    Commands.standardiseOutput();
    Supervisor.exit(run(arguments));
  }

  static int run(String... arguments) {
    List<String> line = List.of(arguments);
    // Only in first place, since elsewhere the word could be a regex or the value of a JMH flag.
    Object subcommand =
        switch (line.isEmpty() ? "" : line.get(0)) {
          case "compare" -> new CompareCommand();
          case "gate" -> new GateCommand();
          case "report" -> new ReportCommand();
          case "size" -> new SizeCommand(line);
          case "trend" -> new TrendCommand();
          default -> null;
        };
    return subcommand == null
        ? Commands.run(new BenchCommand(line), line)
        : Commands.run(subcommand, line.subList(1, line.size()));
  }
}
