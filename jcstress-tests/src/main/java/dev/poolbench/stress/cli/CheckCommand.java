package dev.poolbench.stress.cli;

import dev.poolbench.stress.run.Candidate;
import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.JcstressFlags;
import dev.poolbench.stress.run.ProgramRunner;
import dev.poolbench.stress.run.QueueCandidate;
import dev.poolbench.stress.run.Race;
import dev.poolbench.stress.run.RaceRunner;
import dev.poolbench.stress.run.ScenarioRunner;
import dev.poolbench.testkit.UsersClassPath;
import dev.poolbench.testkit.contract.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Examines one executor or queue with the contract scenarios, the races and generated programs. */
@Command(
    name = "java -jar jcstress.jar check",
    description =
        "Runs the contract scenarios, the races and generated programs on one executor or queue.",
    footer =
        "%nExit codes: 0 no violation; 1 a violation, or a test that died or was skipped; 2 bad usage, no test applied, or the races could not run.",
    sortOptions = false)
final class CheckCommand implements Callable<Integer> {
  /** Short enough that an executor which hangs everywhere is done within three minutes. */
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      description =
          "A built-in pool such as cas or jdk, or a class: a PoolFactory, or an ExecutorService with the JDK pool's seven-argument constructor.")
  private @Nullable String pool;

  @Option(
      names = "--queue",
      paramLabel = "CLASS",
      description =
          "Checks a queue instead of a pool. Name a QueueFactory, or a BlockingQueue with"
              + " an (int capacity) constructor.")
  private @Nullable String queue;

  @Mixin private CandidateLookup lookup = new CandidateLookup();

  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description =
          "A file that names one rule on each line. A violation of these rules does not"
              + " fail the check.")
  private @Nullable Path accept;

  @Option(names = "--only", paramLabel = "TEST", description = "Runs one test, by its name.")
  private @Nullable String only;

  @Option(
      names = "--search",
      paramLabel = "SECONDS",
      description = "How long to run generated programs. Default: ${DEFAULT-VALUE}.")
  private int searchSeconds = 10;

  @Option(
      names = "--seed",
      paramLabel = "NUMBER",
      description = "Runs only the generated program of this seed, over and over.")
  private @Nullable Long seed;

  @Option(
      names = "--report",
      paramLabel = "FOLDER",
      description = "The folder for jcstress's log and HTML report. Default: ${DEFAULT-VALUE}.")
  private Path report = Path.of("jcstress-report", "check");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Override
  public Integer call() throws Exception {
    if (searchSeconds < 1) {
      return StressMain.refuse("--search must be at least 1");
    }
    lookup.useClassPath();
    List<String> names = Stream.of(pool, queue).filter(Objects::nonNull).toList();
    return UsersClassPath.within(UsersClassPath.contextFor(names), this::check);
  }

  private int check() throws IOException, InterruptedException {
    Candidate candidate = candidate();
    List<String> names = new ArrayList<>();
    candidate.scenarios().forEach(rule -> names.add(rule.name()));
    candidate.races().forEach(race -> names.add(race.name()));
    names.add(ProgramRunner.NAME);
    AcceptedRules accepted =
        accept == null ? AcceptedRules.NONE : AcceptedRules.read(accept, names);
    if (names.stream().noneMatch(this::isChosen)) {
      return StressMain.refuse(
          "--only: no test is named '" + only + "'; a run without it lists them all");
    }
    List<Race> races = candidate.races().stream().filter(race -> isChosen(race.name())).toList();
    Optional<String> obstacle = RaceRunner.obstacle().filter(any -> !races.isEmpty());

    ProgramRunner programs = new ProgramRunner(Duration.ofSeconds(searchSeconds), TIMEOUT, seed);
    List<CheckFinding> findings =
        examine(candidate, obstacle.isEmpty() ? races : List.of(), programs).stream()
            .map(accepted::apply)
            .toList();
    String flag = pool == null ? "--queue" : "--pool";
    FindingsTable.print(
        candidate.name(),
        candidate.origin(),
        findings,
        finding -> lookup.rerun(arguments(finding, programs), flag, candidate.name()));
    accepted.remarks(findings).forEach(System.out::println);
    return StressMain.exitCode(findings, obstacle, only != null);
  }

  private Candidate candidate() throws InterruptedException {
    if (pool != null && queue == null) {
      return CandidateLookup.pool(pool, TIMEOUT);
    }
    if (queue != null && pool == null) {
      return QueueCandidate.named(queue, TIMEOUT);
    }
    throw new IllegalArgumentException("give either --pool NAME or --queue CLASS");
  }

  private List<CheckFinding> examine(Candidate candidate, List<Race> races, ProgramRunner programs)
      throws IOException, InterruptedException {
    // The races first: faulty code can leave threads spinning in this JVM.
    List<CheckFinding> findings = new ArrayList<>();
    if (!races.isEmpty()) {
      System.err.println(
          "Running the races on " + candidate.name() + "; each takes a second or two");
      findings.addAll(
          new RaceRunner(new JcstressFlags(List.of()), TIMEOUT, false)
              .run(races, candidate, report));
    }
    List<Scenario> rules =
        candidate.scenarios().stream().filter(rule -> isChosen(rule.name())).toList();
    if (!rules.isEmpty()) {
      System.err.println("Running the contract scenarios on " + candidate.name());
      findings.addAll(0, new ScenarioRunner(candidate, TIMEOUT).run(rules));
    }
    if (isChosen(ProgramRunner.NAME)) {
      System.err.println("Running generated programs on " + candidate.name());
      findings.add(programs.run(candidate));
    }
    return findings;
  }

  private static String arguments(CheckFinding finding, ProgramRunner programs) {
    boolean seeded = finding.test().equals(ProgramRunner.NAME) && programs.seed() != null;
    return "check --only " + finding.test() + (seeded ? " --seed " + programs.seed() : "");
  }

  private boolean isChosen(String test) {
    if (only != null) {
      return only.equalsIgnoreCase(test);
    }
    return seed == null || test.equals(ProgramRunner.NAME);
  }
}
