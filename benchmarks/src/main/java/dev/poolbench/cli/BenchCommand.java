package dev.poolbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.report.Format;
import dev.poolbench.report.RankingTable;
import dev.poolbench.report.Report;
import dev.poolbench.results.OutputFile;
import dev.poolbench.results.Run;
import dev.poolbench.run.JmhArguments;
import dev.poolbench.run.Machine;
import dev.poolbench.run.Plan;
import dev.poolbench.run.Planner;
import dev.poolbench.run.Rounds;
import dev.poolbench.run.RunFolder;
import dev.poolbench.run.Shard;
import dev.poolbench.run.Suite;
import dev.poolbench.stats.Contenders;
import dev.poolbench.stats.Headlines;
import dev.poolbench.stats.Ranking;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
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
      "Subcommands, each with its own -h: compare, gate, report, size."
    },
    footer = "%nExit codes: 0 success, 1 a benchmark failed, 2 bad usage.%n%nJMH's options:%n",
    sortOptions = false)
final class BenchCommand implements Callable<Integer> {
  private final List<String> allArguments;

  @Option(
      names = "--suite",
      paramLabel = "NAME",
      description =
          "quick, default, full or targets: up to 2, 10, 90 and 40 minutes on two cores. A regex narrows it, and -p, -t and -f replace its values.")
  private @Nullable Suite suite;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Runs part I of N, keeping each comparison whole.")
  private String shard = "1/1";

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
  public Integer call() throws IOException {
    JmhArguments arguments = new JmhArguments(jmhArguments);
    CommandLineOptions options = arguments.options();
    if (help || options.shouldHelp()) {
      CommandLine.usage(this, System.out);
      options.showHelp();
    } else if (options.shouldList()) {
      new Runner(options).list();
    } else if (options.shouldListWithParams()) {
      new Runner(options).listWithParams(options);
    } else if (options.shouldListProfilers()) {
      options.listProfilers();
    } else if (options.shouldListResultFormats()) {
      options.listResultFormats();
    } else {
      return run(arguments);
    }
    return Main.SUCCESS;
  }

  private int run(JmhArguments arguments) throws IOException {
    CommandLineOptions options = arguments.options();
    Plan plan = plan(arguments);
    if (plan.cells().isEmpty()) {
      System.err.println(
          "Shard " + shard + " has nothing to run: there are fewer comparisons than shards.");
      return Main.SUCCESS;
    }
    RunFolder folder = new RunFolder(out, options, Machine.describe(allArguments, plan.rounds()));
    boolean silent = options.verbosity().orElse(VerboseMode.NORMAL) == VerboseMode.SILENT;
    PrintStream progress =
        silent ? new PrintStream(OutputStream.nullOutputStream(), false, UTF_8) : System.err;
    plan.skipped().forEach(reason -> progress.println("Skipped in " + reason));

    // A profiler's findings are in JMH's own output, so whoever asks for one sees that too.
    boolean detailed =
        !options.getProfilers().isEmpty() || (options.verbosity().hasValue() && !silent);
    Path logFile = Path.of(options.getOutput().orElse(folder.path().resolve("jmh.log").toString()));
    Rounds.Outcome outcome;
    try (PrintStream log = new PrintStream(logFile.toFile(), UTF_8)) {
      boolean onConsole = detailed && !options.getOutput().hasValue();
      outcome = new Rounds(plan, arguments, folder).run(onConsole ? System.err : log, progress);
    }

    if (detailed && !outcome.results().isEmpty()) {
      ResultFormatFactory.getInstance(ResultFormatType.TEXT, System.out)
          .writeOut(outcome.results());
    }
    if (!outcome.results().isEmpty()) {
      summarise(folder);
    }
    outcome
        .failures()
        .forEach((cell, cause) -> System.err.println("FAILED " + cell + ": " + cause));
    progress.println("\nResults are in " + folder.path());
    return outcome.failures().isEmpty() ? Main.SUCCESS : Main.FINDING;
  }

  private Plan plan(JmhArguments arguments) throws IOException {
    classPath.apply();
    return Shard.parse(shard)
        .of(Planner.plan(arguments, suite != null || arguments.selects() ? suite : Suite.DEFAULT));
  }

  private static void summarise(RunFolder folder) throws IOException {
    Run run = Run.read(folder.json());
    Contenders contenders = Contenders.in(run, List.of());
    List<Ranking> rankings =
        Ranking.of(Headlines.rankable(run), contenders, Ranking.USUAL_BASELINE);
    System.out.print(RankingTable.render(rankings, run, Format.TABLE));
    OutputFile.replace(
        folder.path().resolve("report.html"),
        Report.of(run, contenders, Ranking.USUAL_BASELINE, null, Judging.DEFAULT_TOLERANCE).html());
  }
}
