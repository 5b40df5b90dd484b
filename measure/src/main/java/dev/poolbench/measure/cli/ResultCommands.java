package dev.poolbench.measure.cli;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Conventions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ListResourceBundle;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The commands that judge JMH's results, as one jar offers them.
 *
 * @param jar the file name that the help shows
 */
public record ResultCommands(String jar, Conventions conventions) {
  public static final List<String> NAMES = List.of("compare", "gate", "report", "trend");

  /** Runs a command line that starts with one of the {@link #NAMES}, and returns its exit code. */
  public int run(List<String> line) {
    Object command =
        switch (line.get(0)) {
          case "compare" -> new CompareCommand(conventions);
          case "gate" -> new GateCommand(conventions);
          case "report" -> new ReportCommand(conventions);
          case "trend" -> new TrendCommand(conventions);
          default -> throw new IllegalArgumentException(line.get(0));
        };
    CommandSpec spec = CommandSpec.forAnnotatedObject(command);
    spec.name("java -jar " + jar + " " + line.get(0)).resourceBundle(helpPhrases());
    // What follows the gate's two jars is JMH's, even without a "--".
    spec.parser().unmatchedOptionsArePositionalParams(command instanceof GateCommand);
    return Commands.run(spec, line.subList(1, line.size()));
  }

  /** Subfolders are merged as repeated runs, which would mislead for a gate's two sides. */
  static Run read(Path input, Conventions conventions) throws IOException {
    Path base = input.resolve(GateRun.BASE);
    Path candidate = input.resolve(GateRun.CANDIDATE);
    Run run = ResultFiles.read(input).withKeys(conventions.withDefaults());
    if (Files.isDirectory(base) && Files.isDirectory(candidate)) {
      System.err.printf(
          "Warning: %s holds both sides of a gate, which are merged here. To compare them, give %s and %s.%n",
          input, base, candidate);
    }
    return run;
  }

  private ListResourceBundle helpPhrases() {
    Contenders usual = conventions.contenders();
    boolean known = !usual.params().isEmpty();
    return new ListResourceBundle() {
      @Override
      protected Object[][] getContents() {
        return new Object[][] {
          {
            "usualBy",
            known
                ? String.join(",", usual.params()) + " if there are such, or else a guess"
                : "a guess"
          },
          {"usualBaseline", known ? usual.baseline() + ", or else the best" : "the best"},
          {"exampleReference", ComparisonOptions.exampleReference(usual)}
        };
      }
    };
  }
}
