package dev.poolbench.contenders;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.pool.PoolTrial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every scenario, on our pools and the JDK's, with every queue that it applies to. */
class ContractTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** Narrows the suite to the tests whose name, "rule pool/queue", matches. */
  private static final String ONLY = System.getProperty("contract.only", ".*");

  /** Scenarios mostly wait, so several share the CPUs. */
  @TestFactory
  @Execution(ExecutionMode.CONCURRENT)
  List<DynamicTest> contract() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Scenario scenario : PoolTrial.scenarios()) {
      for (BuiltInPool pool : BuiltInPool.dropIns()) {
        for (BuiltInQueue queue :
            Stream.of(BuiltInQueue.values()).filter(scenario::appliesTo).toList()) {
          String name = scenario.name() + " " + pool.label() + "/" + queue.label();
          InJdk expected = pool == BuiltInPool.JDK ? scenario.rule().inJdk() : InJdk.KEPT;
          if (expected == InJdk.KEPT) {
            tests.add(dynamicTest(name, () -> assertKept(name, scenario, pool, queue)));
          } else if (expected == InJdk.BROKEN) {
            tests.add(dynamicTest(name + " differs", () -> assertBroken(scenario, pool, queue)));
          }
        }
      }
    }
    tests.removeIf(test -> !test.getDisplayName().matches(ONLY));
    return tests;
  }

  private static void assertKept(
      String name, Scenario scenario, BuiltInPool pool, BuiltInQueue queue)
      throws InterruptedException {
    try {
      scenario.run(new PoolTrial(pool, queue, TIMEOUT));
    } catch (AssertionError e) {
      throw new AssertionError(name + ": " + e.getMessage(), e);
    }
  }

  /** Keeps the list of known differences true, and shows that those scenarios can fail. */
  private static void assertBroken(Scenario scenario, BuiltInPool pool, BuiltInQueue queue) {
    assertThatThrownBy(() -> scenario.run(new PoolTrial(pool, queue, TIMEOUT)))
        .isInstanceOf(AssertionError.class)
        .hasMessageNotContaining(" threw ")
        .hasMessageNotContaining("expected within");
  }
}
