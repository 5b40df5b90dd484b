package dev.poolbench.cli;

import static dev.poolbench.cli.Invocation.inThisJvm;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.cli.ResultCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tries each command of {@code benchmarks.jar} and {@code gate.jar} that the docs show. Those that
 * read results run on stored ones. Those that would measure are checked as far as they go without
 * measuring.
 */
class DocCommandsTest {
  private static final Path ROOT = Path.of("..");
  private static final String STORED = "src/test/resources/format-2/";
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^|`)(?:scripts/bench|java -jar gate\\.jar) +([^ `#\\n][^`#\\n]*)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  /** What stands in for the reader's own files and classes. */
  private static final Map<String, String> STAND_INS =
      Map.of(
          "gate-results", STORED + "gate",
          "history", STORED + "history",
          "base.json", STORED + "gate/base",
          "candidate.json", STORED + "gate/candidate",
          "results.json", STORED + "run/results.json",
          "pool=com.example.MyPool,jdk", "pool=dev.poolbench.pool.CasThreadPool,jdk");

  @TempDir Path folder;

  static List<String> commands() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(
                  docs,
                  Stream.of("README.md", "CONTRIBUTING.md", "results/README.md").map(ROOT::resolve))
              .filter(file -> file.toString().endsWith(".md"))
              .toList()) {
        COMMAND
            .matcher(Files.readString(page).replace("\\\n", ""))
            .results()
            .forEach(it -> found.add(it.group(1)));
      }
    }
    return found;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void command_runsOrParses(String line) {
    assertThat(complaintAbout(line)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--suite gone",
        "Latency -p gone=1",
        "compare results/gone",
        "size --rate 1 --p99 1ms --gone",
        "choose --p99 fast",
        "gate --base HEAD --build make --jar a.jar --gone",
        "gate base.jar candidate.jar --budget soon"
      })
  void rottenCommand_isNoticed(String line) {
    assertThat(complaintAbout(line)).isNotEmpty();
  }

  private String complaintAbout(String line) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line); word.find(); ) {
      words.add(
          standIn(
              words.isEmpty() ? "" : words.get(words.size() - 1),
              requireNonNullElse(word.group(1), word.group())));
    }
    String command = words.get(0);
    if (command.matches("size|choose")) {
      // Arguments are read from left to right, so a complaint about the last clears the others.
      return unless(inThisJvm(with(words, "--seed", "last")), "'last'") + unknownOptionsIn(words);
    }
    if (command.equals("gate") && line.contains(".jar")) {
      return unless(inThisJvm(with(words, "--rounds", "1")), "--rounds must be")
          + unknownOptionsIn(words);
    }
    Invocation run =
        inThisJvm(
            ResultCommands.NAMES.contains(command)
                ? words.toArray()
                : with(words, "--shard", "99/99"));
    return run.exitCode() == 2 ? run.err() : "";
  }

  private String standIn(String option, String word) {
    if (option.matches("-o|--out")) {
      return folder.resolve(Path.of(word).getFileName()).toString();
    }
    if (option.equals("--class-path")) {
      return folder.toString();
    }
    return word.startsWith("results/")
        ? ROOT.resolve(word).toString()
        : STAND_INS.getOrDefault(word, word);
  }

  private static Object[] with(List<String> words, String option, String value) {
    return Stream.concat(words.stream(), Stream.of(option, value)).toArray();
  }

  private static String unless(Invocation run, String expected) {
    return run.err().contains(expected) ? "" : "stopped by: " + run.err();
  }

  private static String unknownOptionsIn(List<String> words) {
    List<String> help = List.of(inThisJvm(words.get(0), "-h").out().split("[\\s,=]+"));
    return words.stream()
        .takeWhile(word -> !word.equals("--"))
        .filter(word -> word.startsWith("-") && !help.contains(word))
        .collect(joining(" "));
  }
}
