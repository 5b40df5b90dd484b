package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.run.store.GateFolder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Model.ArgSpec;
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
    spec.preprocessor(ResultCommands::dropByteOrderMarks);
    return Commands.runWithArgumentFiles(
        spec, keepingJvmArgumentFiles(line.subList(1, line.size())));
  }

  /**
   * In {@code -jvmArgs @file} the file is for the fork. Picocli passes a doubled sign on as one.
   */
  private static List<String> keepingJvmArgumentFiles(List<String> words) {
    List<String> kept = new ArrayList<>(words);
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).matches("--?jvmArgs\\w*") && words.get(i).startsWith("@")) {
        kept.set(i, "@" + words.get(i));
      }
    }
    return kept;
  }

  /**
   * Picocli leaves the mark on an {@code @file}'s first word, decoded in the platform's charset.
   */
  @SuppressWarnings("JdkObsolete") // The type is picocli's.
  private static boolean dropByteOrderMarks(
      Stack<String> words, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
    String mark = new String("\ufeff".getBytes(UTF_8), Charset.defaultCharset());
    words.removeIf(mark::equals);
    words.replaceAll(word -> word.startsWith(mark) ? word.substring(mark.length()) : word);
    return false;
  }

  /** A gate's folder, given alone, stands for its two sides. */
  static List<Path> withGateOpened(List<Path> inputs) {
    return inputs.size() == 1 && isGateFolder(inputs.get(0)) ? sidesOf(inputs.get(0)) : inputs;
  }

  static List<Path> sidesOf(Path gate) {
    return List.of(gate.resolve(GateFolder.BASE), gate.resolve(GateFolder.CANDIDATE));
  }

  private static boolean isGateFolder(Path input) {
    return sidesOf(input).stream().allMatch(Files::isDirectory);
  }

  /** Subfolders are merged as repeated runs, which would mislead for a gate's two sides. */
  static Run read(Path input, Conventions conventions) throws IOException {
    require(
        !isGateFolder(input),
        input + " holds both sides of a gate; give it alone, or name its base or candidate folder");
    return ResultFiles.read(input).withKeys(conventions.withDefaults());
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
                ? String.join(",", usual.params()) + " if the run has them, or else a guess"
                : "a guess"
          },
          {"usualBaseline", known ? usual.baseline() + ", or else the best" : "the best"},
          {"exampleReference", ComparisonOptions.exampleReference(usual)}
        };
      }
    };
  }
}
