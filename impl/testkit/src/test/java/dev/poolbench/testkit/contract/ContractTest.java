package dev.poolbench.testkit.contract;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.poolbench.testkit.PoolType;
import dev.poolbench.testkit.QueueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every scenario, on our three pools and the JDK's, with every queue that it applies to. */
class ContractTest {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  @TestFactory
  List<DynamicTest> contract() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Scenario scenario : Scenario.all()) {
      for (PoolType pool : PoolType.dropIns()) {
        for (QueueType queue : scenario.queuesFor(pool)) {
          String name = scenario.name() + " " + pool.label() + "/" + queue.label();
          InJdk expected = pool == PoolType.JDK ? scenario.inJdk() : InJdk.KEPT;
          if (expected == InJdk.KEPT) {
            tests.add(dynamicTest(name, () -> assertKept(name, scenario, pool, queue)));
          } else if (expected == InJdk.BROKEN) {
            tests.add(dynamicTest(name + " differs", () -> assertBroken(scenario, pool, queue)));
          }
        }
      }
    }
    return tests;
  }

  private static void assertKept(String name, Scenario scenario, PoolType pool, QueueType queue)
      throws InterruptedException {
    try {
      scenario.run(pool, queue, PATIENCE);
    } catch (AssertionError e) {
      throw new AssertionError(name + ": " + e.getMessage(), e);
    }
  }

  /** Keeps the list of known differences true, and shows that those scenarios can fail. */
  private static void assertBroken(Scenario scenario, PoolType pool, QueueType queue) {
    assertThatThrownBy(() -> scenario.run(pool, queue, PATIENCE))
        .isInstanceOf(AssertionError.class)
        .hasMessageNotContaining("unexpected")
        .hasMessageNotContaining("expected within");
  }
}
