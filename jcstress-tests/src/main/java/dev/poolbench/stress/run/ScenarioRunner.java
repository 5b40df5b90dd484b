package dev.poolbench.stress.run;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.stress.run.Finding.Verdict;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.Scenario;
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
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Plays contract scenarios on one executor, in this JVM. */
public record ScenarioRunner(PoolFactory pool, Duration patience) {
  /** Scenarios mostly wait, and on an executor that hangs, each waits out its patience. */
  private static final int AT_ONCE = 8;

  private static final int FEWEST_RUNS = 3;

  public List<Finding> run(List<Scenario> scenarios) throws InterruptedException {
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

  private Finding play(Scenario scenario) throws InterruptedException {
    Optional<Finding> lacking =
        Finding.ifLacking(scenario.name(), scenario.rule(), scenario.needs(), pool);
    if (lacking.isPresent()) {
      return lacking.get();
    }
    List<BuiltInQueue> queues =
        pool.features().contains(Feature.QUEUE)
            ? Stream.of(BuiltInQueue.values()).filter(scenario::appliesTo).toList()
            : List.of(BuiltInQueue.LINKED);
    List<String> failures = new ArrayList<>();
    int runs = 0;
    boolean hung = false;
    while (runs < Math.max(FEWEST_RUNS, queues.size()) && !hung) {
      BuiltInQueue queue = queues.get(runs++ % queues.size());
      long start = System.nanoTime();
      try {
        scenario.run(pool, queue, patience);
      } catch (AssertionError broken) {
        failures.add(describe(broken, queue));
        hung = System.nanoTime() - start > patience.toNanos();
      }
    }
    if (failures.isEmpty()) {
      return new Finding(scenario.name(), Verdict.PASS, scenario.rule(), runs + " runs");
    }
    boolean binding = scenario.inJdk() == InJdk.KEPT || pool.features().contains(Feature.STRICT);
    return new Finding(
        scenario.name(),
        binding ? Verdict.VIOLATION : Verdict.NOTE,
        scenario.rule(),
        "in %d of %d runs%s".formatted(failures.size(), runs, failures.get(0)));
  }

  private String describe(AssertionError broken, BuiltInQueue queue) {
    return (pool.features().contains(Feature.QUEUE)
            ? ", first with the " + queue.label() + " queue: "
            : ": ")
        + String.valueOf(broken.getMessage())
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
