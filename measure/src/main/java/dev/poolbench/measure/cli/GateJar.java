package dev.poolbench.measure.cli;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.report.Conventions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Unmatched;

/** The entry point of {@code gate.jar}. As a command, it is what runs if no other is named. */
@Command(
    customSynopsis = "java -jar gate.jar COMMAND [options]",
    description = {
      "Judges any JMH benchmarks. Each command has its own -h.",
      "  gate     Fails on a regression between two jars or two sets of results.",
      "  compare  Ranks the contenders in one run, or shows what changed between two.",
      "  report   Draws results as one offline HTML page.",
      "  trend    Finds steps and slow creep in a series of stored runs."
    })
public final class GateJar implements Runnable {
  @Unmatched List<String> ignored = new ArrayList<>();

  @Mixin HelpOption help = new HelpOption();

  private GateJar() {}

  public static void main(String[] arguments) {
    Commands.standardiseOutput();
    System.exit(execute(List.of(arguments)));
  }

  static int execute(List<String> line) {
    return !line.isEmpty() && ResultCommands.NAMES.contains(line.get(0))
        ? new ResultCommands("gate.jar", Conventions.JMH).run(line)
        : Commands.run(new GateJar(), line);
  }

  @Override
  public void run() {
    throw new BadInputException(
        "gate.jar needs one of these first: " + String.join(", ", ResultCommands.NAMES));
  }
}
