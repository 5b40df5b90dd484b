package dev.poolbench.stress.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.stress.run.Candidate;
import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.JcstressFlags;
import dev.poolbench.stress.run.QueueCandidate;
import dev.poolbench.stress.run.Race;
import dev.poolbench.stress.run.RaceRunner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.openjdk.jcstress.Options;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Runs the races. Every argument that is not declared here is jcstress's. */
@Command(
    name = "java -jar jcstress.jar",
    customSynopsis = {
      "java -jar jcstress.jar [options] [jcstress options]",
      "   or: java -jar jcstress.jar check --help"
    },
    description =
        "Runs each race briefly on each pool, and those of a queue on TaskQueue and LaneQueue. With -m, runs them in all of jcstress's JVM configurations.",
    footer =
        "%nExit codes: 0 all passed, 1 a race failed, was skipped or took no samples, 2 bad usage, one CPU, or no race applied.%n%njcstress's options:%n",
    sortOptions = false)
final class RacesCommand implements Callable<Integer> {
  @Option(
      names = "--pool",
      split = ",",
      paramLabel = "NAME",
      description = "Built-in pools or class names. Default: ${DEFAULT-VALUE}.")
  private List<String> pools = BuiltInPool.dropIns().stream().map(BuiltInPool::label).toList();

  @Mixin private CandidateLookup lookup = new CandidateLookup();

  @Option(
      names = "--patience",
      paramLabel = "SECONDS",
      description = "How long to wait before calling something a hang. Default: ${DEFAULT-VALUE}.")
  private int timeoutSeconds = 10;

  @Option(
      names = {"-h", "--help"},
      description = "Shows this help.")
  private boolean help;

  @Unmatched private List<String> jcstressArguments = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (help) {
      CommandLine.usage(this, System.out);
      new Options(new String[] {"-h"}).parse();
      return StressMain.SUCCESS;
    }
    if (timeoutSeconds < 1) {
      return StressMain.refuse("--patience must be at least 1");
    }
    Duration timeout = Duration.ofSeconds(timeoutSeconds);
    // These are built in, so they are looked up before the user's class path can replace them.
    List<Candidate> queues =
        List.of(
            QueueCandidate.named(TaskQueue.class.getName(), timeout),
            QueueCandidate.named(LaneQueue.class.getName(), timeout));
    lookup.useClassPath();
    List<Candidate> candidates = new ArrayList<>();
    for (String pool : pools) {
      candidates.add(CandidateLookup.pool(pool, timeout));
    }
    candidates.addAll(queues);
    JcstressFlags flags = new JcstressFlags(jcstressArguments);
    Options options = parse(jcstressArguments);
    if (options.shouldParse()) {
      return reprint(options);
    }
    Pattern filter = Pattern.compile(options.getTestFilter());
    List<Race> races =
        Race.all().stream().filter(race -> filter.matcher(race.className()).find()).toList();
    if (races.isEmpty()) {
      return StressMain.refuse("no race matches '" + filter + "'; -l lists them");
    }
    if (options.shouldList()) {
      races.forEach(race -> System.out.println(race.className()));
      return StressMain.SUCCESS;
    }
    if (RaceRunner.obstacle().isPresent()) {
      return StressMain.refuse(RaceRunner.obstacle().get());
    }
    RaceRunner runner = new RaceRunner(flags, timeout, flags.has("m") || flags.has("v+"));
    Path report = Path.of(flags.has("r") ? options.getResultDest() : "jcstress-report");
    List<CheckFinding> findings = new ArrayList<>();
    for (Candidate candidate : candidates) {
      findings.addAll(run(runner, candidate, races, report));
    }
    System.err.println("jcstress's logs and reports are in " + report);
    return StressMain.exitCode(findings, Optional.empty(), flags.has("t"));
  }

  private List<CheckFinding> run(
      RaceRunner runner, Candidate candidate, List<Race> chosen, Path report)
      throws IOException, InterruptedException {
    List<Race> races = candidate.races().stream().filter(chosen::contains).toList();
    if (races.isEmpty()) {
      return List.of();
    }
    boolean isQueue = candidate instanceof QueueCandidate;
    String title =
        isQueue
            ? candidate.name().replace(TaskQueue.class.getPackageName() + ".", "")
            : candidate.name();
    System.err.println("Running the races on " + title);
    List<CheckFinding> findings = runner.run(races, candidate, report.resolve(title));
    FindingsTable.print(
        title,
        candidate.origin(),
        findings,
        found -> lookup.rerun("-t '" + found.test() + "$'", "--pool", isQueue ? "cas" : title));
    return findings;
  }

  private static int reprint(Options options) throws Exception {
    try {
      new org.openjdk.jcstress.JCStress(options).parseResults();
      return StressMain.SUCCESS;
    } catch (AssertionError failedTests) {
      return StressMain.VIOLATION;
    }
  }

  /** jcstress prints while it parses, and follows a complaint with all of its help. */
  private static Options parse(List<String> arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream complaint = new ByteArrayOutputStream();
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.setErr(new PrintStream(complaint, true, UTF_8));
    Options options = new Options(arguments.toArray(new String[0]));
    String problem;
    try {
      if (options.parse()) {
        return options;
      }
      problem = complaint.toString(UTF_8).lines().findFirst().orElse("").replace("ERROR: ", "");
    } catch (IOException | RuntimeException e) {
      problem = e.getMessage();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    throw new IllegalArgumentException(problem + "; -h lists the options");
  }
}
