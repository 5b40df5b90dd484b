package dev.poolbench.cli;

import dev.poolbench.advice.PoolResults;
import dev.poolbench.measure.cli.Commands;
import dev.poolbench.measure.cli.ResultCommands;
import dev.poolbench.sizer.cli.ChooseCommand;
import dev.poolbench.sizer.cli.SizeCommand;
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
    String first = line.isEmpty() ? "" : line.get(0);
    if (ResultCommands.NAMES.contains(first)) {
      return new ResultCommands("benchmarks.jar", PoolResults.CONVENTIONS).run(line);
    }
    List<String> rest = line.stream().skip(1).toList();
    return switch (first) {
      case "choose" -> Commands.run(new ChooseCommand(BenchmarksJar.class, line), rest);
      case "size" -> Commands.run(new SizeCommand(BenchmarksJar.class, line), rest);
      default -> Commands.run(new BenchCommand(line), line);
    };
  }
}
