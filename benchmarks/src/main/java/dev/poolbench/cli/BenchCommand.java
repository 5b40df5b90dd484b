package dev.poolbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.report.RankingText;
import dev.poolbench.results.JsonResults;
import dev.poolbench.run.JmhArguments;
import dev.poolbench.run.Plan;
import dev.poolbench.run.Planner;
import dev.poolbench.run.Rounds;
import dev.poolbench.run.RunFolder;
import dev.poolbench.run.Suite;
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
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Runs benchmarks. Every argument that is not declared here is JMH's. */
@Command(
    name = "java -jar benchmarks.jar",
    customSynopsis = "java -jar benchmarks.jar [options] [JMH options] [regex]",
    description = "Benchmarks thread pools. With no regex and no -p, runs the default selection.",
    footer = "%nExit codes: 0 success, 1 a benchmark failed, 2 bad usage.%n%nJMH's options:%n",
    sortOptions = false)
final class BenchCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "A new or empty folder for the results. Default: one under bench-runs.")
  private @Nullable Path out;

  @Option(names = "--help", description = "Shows this help, as -h does.")
  private boolean help;

  @Unmatched private List<String> jmhArguments = new ArrayList<>();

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
    Plan plan = Planner.plan(arguments, arguments.selects() ? null : Suite.DEFAULT);
    RunFolder folder = new RunFolder(out, options);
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
    RankingText.print(Ranking.of(JsonResults.read(folder.json())), System.out);
    outcome
        .failures()
        .forEach((cell, cause) -> System.err.println("FAILED " + cell + ": " + cause));
    progress.println("\nResults are in " + folder.path());
    return outcome.failures().isEmpty() ? Main.SUCCESS : Main.FINDING;
  }
}
