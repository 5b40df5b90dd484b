package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.engine.FailureLog;
import dev.poolbench.measure.engine.OtherJars;
import dev.poolbench.measure.engine.Plan;
import dev.poolbench.measure.engine.Rounds;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.stats.Change;
import dev.poolbench.measure.stats.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fails a build on a regression. */
@Command(
    name = "java -jar benchmarks.jar gate",
    sortOptions = false,
    customSynopsis = {
      "java -jar benchmarks.jar gate [options] BASE CANDIDATE",
      "   or: java -jar benchmarks.jar gate [options] BASE.jar CANDIDATE.jar [-- JMH options]"
    },
    description =
        "Compares two result files or folders, or runs two JMH jars in interleaved rounds and compares those.",
    footer =
        "%nExit codes: 0 no regression, 1 a regression, a missing row or a benchmark that fails in the candidate jar, 2 bad input or no row in common.")
final class GateCommand implements Callable<Integer> {
  private static final int DEFAULT_ROUNDS = 15;
  private static final int MOST_ROUNDS = 999;

  @Parameters(hidden = true)
  private List<String> arguments = new ArrayList<>();

  @Mixin private ComparisonOptions comparing = new ComparisonOptions();

  @Option(
      names = "--allow-missing",
      description = "Passes although the candidate lacks rows of the base.")
  private boolean allowMissing;

  @Option(names = "--strict", description = "Fails on inconclusive rows too.")
  private boolean strict;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "For jars: forks of each benchmark on each side. Default: 15.")
  private @Nullable Integer rounds;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description =
          "For jars: a new or empty folder for their results. Default: one under bench-runs.")
  private @Nullable Path out;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (arguments.size() < 2
        || arguments.get(0).startsWith("-")
        || arguments.get(1).startsWith("-")) {
      throw new BadInputException(
          "gate needs BASE and CANDIDATE, not '"
              + String.join(" ", arguments)
              + "'; -h lists the options");
    }
    List<Path> inputs = List.of(Path.of(arguments.get(0)), Path.of(arguments.get(1)));
    output.check(inputs);
    // A mistake in it should show before the jars run, not after.
    comparing.reference();
    List<String> rest = arguments.subList(2, arguments.size());
    boolean failed =
        inputs.stream().anyMatch(GateCommand::isJar)
            ? judgeJars(inputs, rest)
            : judgeResults(inputs, rest);
    System.err.println(failed ? "The gate failed." : "The gate passed.");
    return failed ? Main.FINDING : Main.SUCCESS;
  }

  private boolean judge(Run base, Run candidate) throws IOException {
    List<Change> changes = comparing.compare(base, candidate, false);
    if (changes.stream().noneMatch(Change::isShared)) {
      throw new BadInputException(
          "%s and %s have no row in common; rows match on benchmark, mode, threads and parameters"
              .formatted(base.name(), candidate.name()));
    }
    output.print(ChangeTable.render(changes, output.format));
    return changes.stream().map(Change::verdict).anyMatch(this::fails);
  }

  private boolean fails(Verdict verdict) {
    return verdict == Verdict.SLOWER
        || (verdict == Verdict.MISSING && !allowMissing)
        || (verdict == Verdict.INCONCLUSIVE && strict);
  }

  private static boolean isJar(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  private boolean judgeResults(List<Path> inputs, List<String> rest) throws IOException {
    if (!rest.isEmpty()) {
      throw new BadInputException("unknown argument '" + rest.get(0) + "'; -h lists the options");
    }
    if (rounds != null || out != null) {
      throw new BadInputException("--rounds and --out apply only to two jars");
    }
    return judge(ResultFiles.read(inputs.get(0)), ResultFiles.read(inputs.get(1)));
  }

  private boolean judgeJars(List<Path> jars, List<String> jmhArguments)
      throws IOException, InterruptedException {
    for (Path jar : jars) {
      if (!isJar(jar)) {
        throw new BadInputException(jar + " is not a jar; give two jars, or two sets of results");
      }
      if (!Files.isRegularFile(jar)) {
        throw new BadInputException(jar + ": no such file");
      }
    }
    if (!jmhArguments.isEmpty() && jmhArguments.get(0).matches("(?i)[^-].*\\.jar")) {
      throw new BadInputException("gate takes two jars, not also " + jmhArguments.get(0));
    }
    int count = requireNonNullElse(rounds, DEFAULT_ROUNDS);
    if (count < 2 || count > MOST_ROUNDS) {
      throw new BadInputException("--rounds must be from 2 to " + MOST_ROUNDS);
    }
    Cell base = Cell.wholeJar("base", jars.get(0));
    Cell candidate = Cell.wholeJar("candidate", jars.get(1));
    Plan plan = new Plan(List.of(base, candidate), count, /* failFast= */ false);
    OtherJars launcher = new OtherJars(plan, jmhArguments, out);
    Map<Cell, String> failures = new Rounds(System.err).run(plan, launcher);
    System.err.println("Results are in " + launcher.folder());
    failures.forEach((cell, cause) -> System.err.println(FailureLog.line(cell, cause)));
    boolean bothGaveResults = !failures.containsKey(base) && !failures.containsKey(candidate);
    List<String> broken =
        failures.entrySet().stream()
            .filter(failure -> failure.getKey().side().equals(candidate.side()))
            .map(failure -> FailureLog.line(failure.getKey(), failure.getValue()))
            .toList();
    if (!broken.isEmpty()) {
      printBeside(
          broken,
          bothGaveResults
              ? compareWhatIsLeft(launcher.results(base), launcher.results(candidate))
              : List.of());
      return true;
    }
    if (!bothGaveResults) {
      throw new BadInputException(base.jar() + ": " + failures.get(base));
    }
    return judge(launcher.results(base), launcher.results(candidate));
  }

  /** The failures may have taken the rows that an option needs, which is then no fault of usage. */
  private List<Change> compareWhatIsLeft(Run base, Run candidate) {
    try {
      return comparing.compare(base, candidate, false);
    } catch (BadInputException e) {
      System.err.println(e.getMessage());
      return List.of();
    }
  }

  private void printBeside(List<String> failures, List<Change> changes) throws IOException {
    Format format = output.format;
    String table =
        changes.isEmpty() && format.isForPeople() ? "" : ChangeTable.render(changes, format);
    output.print(
        format.isForPeople()
            ? table + failures.stream().map(format::paragraph).collect(joining())
            : table);
  }
}
