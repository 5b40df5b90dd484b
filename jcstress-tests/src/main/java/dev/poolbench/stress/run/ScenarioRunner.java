package dev.poolbench.stress.run;

import dev.poolbench.stress.run.Finding.Verdict;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.management.JMException;
import javax.management.ObjectName;

/** Plays contract scenarios on one candidate, in this JVM. */
public record ScenarioRunner(Candidate candidate, Duration patience) {
  /** Scenarios mostly wait, and on an executor that hangs, each waits out its patience. */
  private static final int AT_ONCE = 8;

  private static final int FEWEST_RUNS = 3;

  public List<Finding> run(List<ContractRule> scenarios) throws InterruptedException {
    silencePlantedFailures();
    ExecutorService players = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<Finding> findings = new ArrayList<>();
      for (Future<Finding> finding :
          players.invokeAll(
              scenarios.stream()
                  .<Callable<Finding>>map(scenario -> () -> play(scenario))
                  .toList())) {
        findings.add(finding.get());
      }
      return findings;
    } catch (ExecutionException e) {
      throw new IllegalStateException("a scenario could not be played", e);
    } finally {
      players.shutdown();
    }
  }

  private Finding play(ContractRule rule) throws InterruptedException {
    Optional<Finding> lacking =
        Finding.ifLacking(rule.name(), rule.text(), rule.needs(), candidate);
    if (lacking.isPresent()) {
      return lacking.get();
    }
    List<String> failures = new ArrayList<>();
    int runs = 0;
    boolean hung = false;
    while (runs < Math.max(FEWEST_RUNS, rule.plays().size()) && !hung) {
      ContractRule.Play play = rule.plays().get(runs++ % rule.plays().size());
      long start = System.nanoTime();
      try {
        play.steps().run();
      } catch (AssertionError broken) {
        failures.add(play.setting() + ": " + describe(broken));
        hung = System.nanoTime() - start > patience.toNanos();
      }
    }
    if (failures.isEmpty()) {
      return new Finding(rule.name(), Verdict.PASS, rule.text(), runs + " runs");
    }
    return new Finding(
        rule.name(),
        rule.binding() ? Verdict.VIOLATION : Verdict.NOTE,
        rule.text(),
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
