package dev.poolbench.stress.cli;

import dev.poolbench.stress.run.Finding;
import dev.poolbench.stress.run.JcstressFlags;
import dev.poolbench.stress.run.Race;
import dev.poolbench.stress.run.RaceRunner;
import dev.poolbench.stress.run.ScenarioRunner;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.contract.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Examines one executor with the contract scenarios and the races. */
@Command(
    name = "java -jar jcstress.jar check",
    description = "Runs the contract scenarios and the races on one executor.",
    footer = "%nExit codes: 0 no violation, 1 a violation, 2 bad usage or the races could not run.",
    sortOptions = false)
final class CheckCommand implements Callable<Integer> {
  /** Short enough that an executor which hangs everywhere is done within three minutes. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  @Option(
      names = "--pool",
      required = true,
      paramLabel = "NAME",
      description =
          "A built-in pool such as cas or jdk, or a class: a PoolFactory, or an ExecutorService with the JDK pool's seven-argument constructor.")
  private String pool = "";

  @Mixin private PoolLookup lookup = new PoolLookup();

  @Option(names = "--only", paramLabel = "TEST", description = "Runs one scenario or race.")
  private @Nullable String only;

  @Option(
      names = "--report",
      paramLabel = "FOLDER",
      description = "For jcstress's log and HTML report. Default: ${DEFAULT-VALUE}.")
  private Path report = Path.of("jcstress-report", "check");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    lookup.extendClassPath();
    PoolFactory factory = lookup.find(pool);
    List<Race> races =
        Race.all().stream().filter(race -> race.isOnPool() && isChosen(race.name())).toList();
    List<Scenario> scenarios =
        Scenario.all().stream().filter(scenario -> isChosen(scenario.name())).toList();
    if (races.isEmpty() && scenarios.isEmpty()) {
      return Main.refuse(
          "--only: no test is named '" + only + "'; a run without it lists them all");
    }
    Optional<String> obstacle = RaceRunner.obstacle().filter(any -> !races.isEmpty());

    // The races first: a faulty executor can leave threads spinning in this JVM.
    List<Finding> findings = new ArrayList<>();
    if (obstacle.isEmpty() && !races.isEmpty()) {
      System.err.println("Running the races on " + pool + "; each takes a second or two");
      findings.addAll(
          new RaceRunner(new JcstressFlags(List.of()), PATIENCE, false).run(races, pool, report));
    }
    System.err.println("Playing the contract scenarios on " + pool);
    findings.addAll(0, new ScenarioRunner(factory, PATIENCE).run(scenarios));

    boolean violated =
        FindingsTable.print(pool, findings, test -> lookup.rerun("check --only " + test, pool));
    int otherwise = obstacle.map(Main::refuse).orElse(Main.SUCCESS);
    return violated ? Main.VIOLATION : otherwise;
  }

  private boolean isChosen(String test) {
    return only == null || only.equalsIgnoreCase(test);
  }
}
