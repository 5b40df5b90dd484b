package dev.poolbench.stress.run;

import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.contract.Scenario;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.management.JMException;
import javax.management.ObjectName;

/** Runs contract scenarios on one candidate, in this JVM. */
public record ScenarioRunner(Candidate candidate, Duration timeout) {
  /** Scenarios mostly wait, and on an executor that hangs, each waits out its timeout. */
  private static final int AT_ONCE = 8;

  private static final int FEWEST_RUNS = 3;

  public List<CheckFinding> run(List<Scenario> scenarios) throws InterruptedException {
    silencePlantedFailures();
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<Future<CheckFinding>> pending =
          scenarios.stream().map(scenario -> threads.submit(() -> run(scenario))).toList();
      List<CheckFinding> findings = new ArrayList<>();
      for (Future<CheckFinding> finding : pending) {
        findings.add(finding.get());
      }
      return findings;
    } catch (ExecutionException e) {
      throw new IllegalStateException("a scenario could not be run", e);
    } finally {
      threads.shutdown();
    }
  }

  private CheckFinding run(Scenario scenario) throws InterruptedException {
    String rule = scenario.rule().value();
    Optional<CheckFinding> lacking =
        CheckFinding.ifLacking(scenario.name(), rule, scenario.needs(), candidate);
    if (lacking.isPresent()) {
      return lacking.get();
    }
    List<Candidate.TrialSetup> setups = candidate.setups(scenario, timeout);
    List<String> failures = new ArrayList<>();
    int runs = 0;
    boolean hung = false;
    while (runs < Math.max(FEWEST_RUNS, setups.size()) && !hung) {
      Candidate.TrialSetup setup = setups.get(runs++ % setups.size());
      long start = System.nanoTime();
      try {
        scenario.run(setup.newTrial().get());
      } catch (AssertionError broken) {
        failures.add(setup.text() + ": " + describe(broken));
        hung = System.nanoTime() - start > timeout.toNanos();
      }
    }
    if (failures.isEmpty()) {
      return new CheckFinding(scenario.name(), Verdict.PASS, rule, runs + " runs");
    }
    return new CheckFinding(
        scenario.name(),
        candidate.mustKeep(scenario) ? Verdict.VIOLATION : Verdict.NOTE,
        rule,
        "in %d of %d runs%s".formatted(failures.size(), runs, failures.get(0)));
  }

  private static String describe(AssertionError broken) {
    return String.valueOf(broken.getMessage())
        .strip()
        .replaceAll("(?m)^\\s*(at |\\.\\.\\.).*$", "")
        .replaceAll("\\s+", " ");
  }

  /** Scenarios throw from tasks and make a thread fail to start. Neither is news to the user. */
  private static void silencePlantedFailures() {
    Thread.setDefaultUncaughtExceptionHandler((thread, planted) -> {});
    java.util.logging.LogManager.getLogManager().reset();
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "vmLog",
              new Object[] {new String[] {"what=os+thread=off"}},
              new String[] {String[].class.getName()});
    } catch (JMException notHotSpot) {
      // Only HotSpot prints that warning.
    }
  }
}
