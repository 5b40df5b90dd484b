package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.gate.BaseWorkTree;
import dev.poolbench.measure.gate.GateResults;
import dev.poolbench.measure.gate.JarBuild;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.EngineWarnings;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.launch.JmhFlags;
import dev.poolbench.measure.run.schedule.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Fails a build on a regression. */
@Command(
    sortOptions = false,
    customSynopsis = {
      "${COMMAND-NAME} [options] --base REF --build COMMAND --jar PATH [-- JMH options]",
      "   or: ${COMMAND-NAME} [options] BASE.jar CANDIDATE.jar [-- JMH options]",
      "   or: ${COMMAND-NAME} [options] BASE_RESULTS CANDIDATE_RESULTS"
    },
    description =
        "Runs two JMH jars side by side until each row is decided, or compares stored"
            + " results. To read further arguments from a file, write @FILE.",
    footer =
        "%nExit codes: 0 the gate passed; 1 a row is slower or missing, or a benchmark fails in the candidate jar; 2 bad input, a failed build or no row in common.")
final class GateCommand implements Callable<Integer> {
  @Parameters(hidden = true)
  private List<String> arguments = new ArrayList<>();

  @Mixin private BuildOptions building = new BuildOptions();
  @Mixin private final ComparisonOptions comparing;
  @Mixin private GateVerdict verdict = new GateVerdict();
  @Mixin private JarOptions measuring = new JarOptions();
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  private final Conventions conventions;

  GateCommand(Conventions conventions) {
    this.conventions = conventions;
    comparing = new ComparisonOptions(conventions);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    // A mistake in the options should show before anything is built or run.
    comparing.rules();
    comparing.reference();
    measuring.check();
    for (String argument : arguments.stream().limit(building.isGiven() ? 1 : 3).toList()) {
      require(
          !argument.startsWith("@") || Files.exists(Path.of(argument)),
          argument.substring(1) + ": no such file of arguments");
    }
    return building.isGiven() ? judgeCommits() : judgeInputs();
  }

  private int judgeCommits() throws IOException, InterruptedException {
    JarBuild build = building.build();
    require(
        arguments.stream().limit(1).noneMatch(GateCommand::isJar),
        "give either --base or two jars, not both");
    output.check(List.of());
    JmhFlags flags = JarLauncher.flagsOf(arguments);
    Path here = Path.of(".");
    try (BaseWorkTree base = BaseWorkTree.checkOut(here, requireNonNull(building.base))) {
      GateRun gate =
          new GateRun(build.buildBoth(base, here), flags, measuring, comparing, conventions);
      gate.builtFrom(base);
      return judge(gate);
    }
  }

  private int judgeInputs() throws IOException, InterruptedException {
    List<Path> inputs =
        ResultCommands.withGateOpened(
            arguments.stream()
                .limit(2)
                .takeWhile(it -> !it.startsWith("-"))
                .map(Path::of)
                .toList());
    require(
        inputs.size() == 2,
        "gate needs --base, or BASE and CANDIDATE, not '"
            + String.join(" ", arguments)
            + "'; -h lists the options");
    output.check(inputs);
    List<String> rest =
        arguments.stream()
            .skip(arguments.size() > 1 && arguments.get(1).startsWith("-") ? 1 : 2)
            .toList();
    return inputs.stream().map(Path::toString).anyMatch(GateCommand::isJar)
        ? judgeJars(inputs, rest)
        : judgeResults(inputs, rest);
  }

  private static boolean isJar(String argument) {
    return argument.matches("(?is)[^-].*\\.jar");
  }

  private int judgeResults(List<Path> inputs, List<String> rest) throws IOException {
    if (!rest.isEmpty()) {
      throw new BadInputException("unknown argument '" + rest.get(0) + "'; -h lists the options");
    }
    require(
        !measuring.isGiven(),
        "--engine, --budget, --rounds, --measure-all and --out apply only to two jars");
    return judge(
        ResultCommands.read(inputs.get(0), conventions),
        ResultCommands.read(inputs.get(1), conventions),
        new RunSummary(Map.of(), List.of(), ChangeTable.UNTIMED));
  }

  private int judgeJars(List<Path> jars, List<String> jmhArguments)
      throws IOException, InterruptedException {
    for (Path jar : jars) {
      require(isJar(jar.toString()), jar + " is not a jar; give two jars, or two sets of results");
      require(Files.isRegularFile(jar), jar + ": no such file");
    }
    if (!jmhArguments.isEmpty() && isJar(jmhArguments.get(0))) {
      throw new BadInputException("gate takes two jars, not also " + jmhArguments.get(0));
    }
    return judge(
        new GateRun(jars, JarLauncher.flagsOf(jmhArguments), measuring, comparing, conventions));
  }

  private int judge(GateRun gate) throws IOException, InterruptedException {
    RunSummary outcome = gate.run();
    GateResults results = gate.results;
    Run base = results.of(results.base());
    Run candidate = results.of(results.candidate());
    Map<Selection, String> failures = outcome.failures();
    if (failures.keySet().stream().anyMatch(rows -> rows.side().equals(results.candidate()))) {
      return verdict.announce(
          compareWhatIsLeft(base, candidate),
          outcome,
          /* broken= */ true,
          comparing.rules(),
          output);
    }
    if (base.rows().isEmpty() && !failures.isEmpty()) {
      throw new BadInputException(
          results.base().jar() + ": " + failures.values().iterator().next());
    }
    return judge(base, candidate, outcome);
  }

  private int judge(Run base, Run candidate, RunSummary outcome) throws IOException {
    EngineWarnings.requireOneEngine(base, candidate);
    List<Change> changes = comparing.compare(base, candidate, false);
    require(
        changes.stream().anyMatch(Change::isShared),
        "%s and %s have no row in common; rows match on benchmark, mode, threads and parameters"
            .formatted(base.name(), candidate.name()));
    return verdict.announce(changes, outcome, /* broken= */ false, comparing.rules(), output);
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
}
