package dev.poolbench.cli;

import static dev.poolbench.advice.PoolResults.CONTENDERS;
import static dev.poolbench.advice.PoolResults.CONVENTIONS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.bench.SecondaryRows;
import dev.poolbench.measure.cli.EngineOptions;
import dev.poolbench.measure.cli.ExitCode;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.io.OutputFolder;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.RankingTable;
import dev.poolbench.measure.report.Report;
import dev.poolbench.measure.report.ReportSection;
import dev.poolbench.measure.run.launch.ClasspathLauncher;
import dev.poolbench.measure.run.launch.FailureLog;
import dev.poolbench.measure.run.launch.JmhArguments;
import dev.poolbench.measure.run.launch.Launcher;
import dev.poolbench.measure.run.launch.SharedJvmLauncher;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.schedule.TimeLimit;
import dev.poolbench.measure.run.slices.MemoryBudget;
import dev.poolbench.measure.run.store.Machine;
import dev.poolbench.measure.run.store.SuiteFolder;
import dev.poolbench.sizer.cli.ClassPathOption;
import dev.poolbench.suite.ComparisonRules;
import dev.poolbench.suite.JvmSharing;
import dev.poolbench.suite.ParameterValues;
import dev.poolbench.suite.Planner;
import dev.poolbench.suite.Shard;
import dev.poolbench.suite.Shortlist;
import dev.poolbench.suite.Suite;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Runs benchmarks. Every argument that is not declared here is JMH's. */
@Command(
    name = "java -jar benchmarks.jar",
    customSynopsis = "java -jar benchmarks.jar [options] [JMH options] [regex]",
    description = {
      "Benchmarks thread pools. With no regex and no -p, runs the default suite.",
      "These subcommands each have their own -h:%n  choose   Compares pools on your"
          + " own work.%n  size     Finds the workers and the queue capacity for a latency"
          + " target.%n  compare  Ranks the contenders in a run, or shows what changed"
          + " between two.%n  report   Draws results as one offline HTML page.%n  gate"
          + "     Fails on a regression between two jars or two sets of results.%n  trend"
          + "    Finds steps and slow creep in a series of stored runs."
    },
    footer = "%nExit codes: 0 success, 1 a benchmark failed, 2 bad usage.%n%nJMH's options:%n",
    sortOptions = false)
final class BenchCommand implements Callable<Integer> {
  private final List<String> allArguments;

  @Option(
      names = "--suite",
      paramLabel = "NAME",
      description =
          "The suite to run: quick, default, full or targets. They take about 2, 10, 90"
              + " and 20 minutes on two cores. A regex narrows it, and -p, -t and -f replace"
              + " its values.")
  private @Nullable Suite suite;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description =
          "Runs part I of N, so that machines can share a suite. Rows that are compared"
              + " stay together.")
  private String shard = "1/1";

  @Mixin private EngineOptions how = new EngineOptions();
  @Mixin private ClassPathOption classPath = new ClassPathOption();

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "A new or empty folder for the results. Default: one under bench-runs.")
  private @Nullable Path out;

  @Option(names = "--help", description = "Shows this help, as -h does.")
  private boolean help;

  @Unmatched private List<String> jmhArguments = new ArrayList<>();

  BenchCommand(List<String> allArguments) {
    this.allArguments = allArguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    JmhArguments arguments = new JmhArguments(jmhArguments);
    CommandLineOptions options = arguments.options();
    if (help || options.shouldHelp()) {
      CommandLine.usage(this, System.out);
      options.showHelp();
    } else if (options.shouldList()) {
      new Runner(options).list();
    } else if (options.shouldListWithParams()) {
      String pools = "pool=" + String.join(",", ParameterValues.USUAL_POOLS);
      new Runner(options)
          .listWithParams(
              options.getParameter("pool").hasValue()
                  ? options
                  : arguments.and("-p", pools).options());
    } else if (options.shouldListProfilers()) {
      options.listProfilers();
    } else if (options.shouldListResultFormats()) {
      options.listResultFormats();
    } else {
      return run(arguments);
    }
    return ExitCode.SUCCESS;
  }

  private int run(JmhArguments arguments) throws IOException, InterruptedException {
    CommandLineOptions options = arguments.options();
    classPath.apply();
    Planner planner = new Planner(arguments);
    Suite chosen = suite != null || arguments.selects() ? suite : Suite.DEFAULT;
    Plan plan = Shard.parse(shard).of(planner.plan(chosen));
    MeasurementEngine engine = engine(options, chosen);
    boolean openEnded = !options.getForkCount().hasValue();
    boolean timed =
        openEnded
            && how.budget == null
            && engine != MeasurementEngine.FORKS
            && chosen != null
            && chosen.timeLimit().isPresent();
    if (openEnded && (timed || how.budget != null)) {
      plan = plan.withRounds(timed ? Suite.MOST_ROUNDS : EngineOptions.MOST_ROUNDS);
    }
    if (plan.selections().isEmpty()) {
      System.err.println(
          "Shard " + shard + " has nothing to run: there are fewer comparisons than shards.");
      return ExitCode.SUCCESS;
    }
    SuiteFolder folder =
        SuiteFolder.create(
            out,
            plan.selections().stream().map(Selection::pattern).toList(),
            options,
            Machine.describe(allArguments, plan.rounds()));
    boolean silent = options.verbosity().orElse(VerboseMode.NORMAL) == VerboseMode.SILENT;
    PrintStream progress =
        silent ? new PrintStream(OutputStream.nullOutputStream(), false, UTF_8) : System.err;
    ClassPathOption.origins(
            Stream.of("pool", "queue")
                .flatMap(name -> arguments.params().getOrDefault(name, List.of()).stream()))
        .forEach(System.out::println);
    planner.skipped().forEach(reason -> progress.println("Skipped in " + reason));

    // A profiler's findings are in JMH's own output, so whoever asks for one sees that too.
    boolean detailed =
        !options.getProfilers().isEmpty() || (options.verbosity().hasValue() && !silent);
    Path logFile =
        Path.of(options.getOutput().orElse(folder.folder().resolve("jmh.log").toString()));
    boolean onConsole = detailed && !silent && !options.getOutput().hasValue();
    try (OutputStream log = Files.newOutputStream(logFile)) {
      PrintStream jmhLog =
          new PrintStream(onConsole ? new TeeOutputStream(log, System.err) : log, true, UTF_8);
      Budget budget = how.budget == null ? null : Budget.of(how.budget, () -> undecided(folder));
      TimeLimit limit = timed ? limitOf(requireNonNull(chosen), folder) : null;
      RunSummary outcome =
          Scheduler.run(
              plan,
              ComparisonRules.settings(engine, budget, limit),
              launcher(engine, arguments, jmhLog),
              folder,
              progress);
      Map<Selection, String> failures = outcome.failures();
      if (!folder.results().isEmpty()) {
        if (detailed) {
          folder.printDetails(System.out);
        }
        summarise(folder, /* brief= */ chosen != null);
        outcome.notes().forEach(note -> System.out.print("\n" + Format.TABLE.paragraph(note)));
      }
      failures.forEach((rows, cause) -> System.err.println(FailureLog.line(rows, cause)));
      progress.println("\nResults are in " + folder.folder());
      return failures.isEmpty() ? ExitCode.SUCCESS : ExitCode.FINDING;
    }
  }

  private static Launcher launcher(
      MeasurementEngine engine, JmhArguments arguments, PrintStream log) throws IOException {
    ClasspathLauncher forks =
        new ClasspathLauncher(
            arguments,
            new ClasspathLauncher.Extras(
                SecondaryRows.class, UsersClassPath.jvmFlags(), Thrown::describeFirstIn),
            log);
    return engine == MeasurementEngine.SHARED
        ? new SharedJvmLauncher(
            forks,
            JvmSharing.RULES,
            MemoryBudget.available() / MemoryBudget.ofJvm(JvmSharing.heapOf(arguments.options())))
        : forks;
  }

  private static TimeLimit limitOf(Suite suite, SuiteFolder folder) {
    return new TimeLimit(
        suite.timeLimit().orElseThrow(),
        suite.roundsForAll(),
        () ->
            folder.results().isEmpty()
                ? row -> true
                : Shortlist.of(ResultFiles.read(folder.json())));
  }

  private MeasurementEngine engine(CommandLineOptions options, @Nullable Suite chosen) {
    // A gate of any release sets this and asks for one fork. It gives the turns itself or expects a
    // whole fork.
    boolean gated =
        System.getenv(OutputFolder.PARENT_VARIABLE) != null && options.getForkCount().orElse(2) < 2;
    MeasurementEngine usual = chosen == null ? MeasurementEngine.SLICES : MeasurementEngine.SHARED;
    return requireNonNullElse(how.engine, gated ? MeasurementEngine.FORKS : usual);
  }

  private static List<Budget.Undecided> undecided(SuiteFolder folder) throws IOException {
    if (folder.results().isEmpty()) {
      return List.of();
    }
    return rankingsOf(ResultFiles.read(folder.json())).stream()
        .filter(ranking -> !ranking.isKnownWithin(Tolerances.USUAL))
        .flatMap(ranking -> ranking.entries().stream())
        .map(entry -> new Budget.Undecided(entry.row().key()))
        .toList();
  }

  private static List<Ranking> rankingsOf(Run run) {
    return Ranking.of(CONVENTIONS.ranked().apply(run), CONTENDERS.in(run, List.of()));
  }

  private static void summarise(SuiteFolder folder, boolean brief) throws IOException {
    Run run = ResultFiles.read(folder.json());
    Report report =
        Report.of(run, CONTENDERS.in(run, List.of()), CONVENTIONS, null, ToleranceRules.DEFAULT);
    report.warnings().forEach(warning -> System.err.print(Format.TABLE.paragraph(warning)));
    System.out.print(report.advice().render(Format.TABLE));
    for (ReportSection section : report.sections()) {
      System.out.print(
          "\n"
              + Format.TABLE.paragraph(section.heading() + ". " + section.text())
              + Format.TABLE.render(section.table()));
    }
    System.out.print(
        "\n"
            + (brief && !report.advice().isEmpty()
                ? Format.TABLE.paragraph(
                    "Every ranking is in report.html. To print them, use the command: compare "
                        + folder.folder())
                : RankingTable.render(rankingsOf(run), run, CONVENTIONS.metrics(), Format.TABLE)));
    OutputFile.replace(folder.folder().resolve("report.html"), report.html());
  }
}
