package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.EngineWarnings;
import dev.poolbench.measure.run.launch.FailureLog;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.RunSummary;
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
    sortOptions = false,
    customSynopsis = {
      "${COMMAND-NAME} [options] BASE CANDIDATE",
      "   or: ${COMMAND-NAME} [options] BASE.jar CANDIDATE.jar [-- JMH options]"
    },
    description =
        "Compares two result files or folders, or runs two JMH jars side by side until each row is decided.",
    footer =
        "%nExit codes: 0 no regression, 1 a regression, a missing row or a benchmark that fails in the candidate jar, 2 bad input or no row in common.")
final class GateCommand implements Callable<Integer> {
  @Parameters(hidden = true)
  private List<String> arguments = new ArrayList<>();

  @Mixin private final ComparisonOptions comparing;

  @Option(
      names = "--allow-missing",
      description = "Passes although the candidate lacks rows of the base.")
  private boolean allowMissing;

  @Option(names = "--strict", description = "Fails on inconclusive rows too.")
  private boolean strict;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "For jars: a fixed number of JVMs for each row on each side, or with --budget the most. By default a row goes on until it is decided. An undecided row stops once it has had 15 rounds and the run has lasted a minute for each row. With --engine forks the default is 15.")
  private @Nullable Integer rounds;

  @Mixin private EngineOptions measuring = new EngineOptions();

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description =
          "For jars: a new or empty folder for their results. Default: one under bench-runs.")
  private @Nullable Path out;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  private final Conventions conventions;

  GateCommand(Conventions conventions) {
    this.conventions = conventions;
    comparing = new ComparisonOptions(conventions);
  }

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
    // A mistake in --relative-to should show before the jars run, not after.
    comparing.reference();
    List<String> rest = arguments.subList(2, arguments.size());
    boolean failed =
        inputs.stream().anyMatch(GateCommand::isJar)
            ? judgeJars(inputs, rest)
            : judgeResults(inputs, rest);
    System.err.println(failed ? "The gate failed." : "The gate passed.");
    return failed ? ExitCode.FINDING : ExitCode.SUCCESS;
  }

  private boolean judge(Run base, Run candidate, RunSummary outcome) throws IOException {
    List<Change> changes = comparing.compare(base, candidate, false);
    require(
        changes.stream().anyMatch(Change::isShared),
        "%s and %s have no row in common; rows match on benchmark, mode, threads and parameters"
            .formatted(base.name(), candidate.name()));
    output.print(
        tableOf(changes, outcome), EngineWarnings.warnings(base, candidate), outcome.notes());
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
    require(
        rounds == null && out == null && measuring.engine == null && measuring.budget == null,
        "--engine, --budget, --rounds and --out apply only to two jars");
    return judge(
        ResultFiles.read(inputs.get(0)).withKeys(conventions.withDefaults()),
        ResultFiles.read(inputs.get(1)).withKeys(conventions.withDefaults()),
        new RunSummary(Map.of(), List.of(), ChangeTable.UNTIMED));
  }

  private boolean judgeJars(List<Path> jars, List<String> jmhArguments)
      throws IOException, InterruptedException {
    for (Path jar : jars) {
      require(isJar(jar), jar + " is not a jar; give two jars, or two sets of results");
      require(Files.isRegularFile(jar), jar + ": no such file");
    }
    if (!jmhArguments.isEmpty() && jmhArguments.get(0).matches("(?i)[^-].*\\.jar")) {
      throw new BadInputException("gate takes two jars, not also " + jmhArguments.get(0));
    }
    if (rounds != null && (rounds < Budget.LEAST_ROUNDS || rounds > EngineOptions.MOST_ROUNDS)) {
      throw new BadInputException("--rounds must be from 2 to " + EngineOptions.MOST_ROUNDS);
    }
    GateRun gate =
        new GateRun(
            jars, jmhArguments, rounds, measuring, comparing, conventions.withDefaults(), out);
    RunSummary outcome = gate.run();
    Map<Selection, String> failures = outcome.failures();
    failures.forEach((rows, cause) -> System.err.println(FailureLog.line(rows, cause)));
    Run base = gate.results(gate.base);
    Run candidate = gate.results(gate.candidate);
    // The base's failures are noted too, since their rows would otherwise pass as new.
    List<String> notes = new ArrayList<>(outcome.notes());
    failures.forEach((rows, cause) -> notes.add(FailureLog.line(rows, cause)));
    if (failures.keySet().stream().anyMatch(rows -> rows.side().equals(gate.candidate))) {
      output.print(tableOf(compareWhatIsLeft(base, candidate), outcome), List.of(), notes);
      return true;
    }
    if (base.rows().isEmpty() && !failures.isEmpty()) {
      throw new BadInputException(jars.get(0) + ": " + failures.values().iterator().next());
    }
    return judge(base, candidate, new RunSummary(failures, notes, outcome.timeForARound()));
  }

  /** An option may need rows that failed. That is a finding, so it must not end in exit code 2. */
  private List<Change> compareWhatIsLeft(Run base, Run candidate) {
    if (base.rows().isEmpty() || candidate.rows().isEmpty()) {
      return List.of();
    }
    try {
      return comparing.compare(base, candidate, false);
    } catch (BadInputException e) {
      System.err.println(e.getMessage());
      return List.of();
    }
  }

  private String tableOf(List<Change> changes, RunSummary outcome) {
    return changes.isEmpty() && output.format.isForPeople()
        ? ""
        : ChangeTable.render(changes, output.format, outcome.timeForARound());
  }
}
