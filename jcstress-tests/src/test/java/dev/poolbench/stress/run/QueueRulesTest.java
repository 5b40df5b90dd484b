package dev.poolbench.stress.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.queue.ItemQueueFactory;
import dev.poolbench.testkit.contract.queue.QueueTrial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule passes sound queues, fails a faulty one, and is not blamed for another's fault. */
class QueueRulesTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  @ParameterizedTest
  @ValueSource(
      classes = {
        TaskQueue.class,
        LinkedBlockingQueue.class,
        ArrayBlockingQueue.class,
        LinkedBlockingDeque.class
      })
  void soundQueue_keepsEveryRule(Class<?> type) throws Exception {
    QueueCandidate queue = QueueCandidate.named(type.getName(), TIMEOUT);
    List<Scenario> binding = queue.scenarios().stream().filter(queue::mustKeep).toList();

    assertThat(new ScenarioRunner(queue, TIMEOUT).run(binding))
        .hasSize(QueueTrial.scenarios().size() - (type == ArrayBlockingQueue.class ? 1 : 0))
        .filteredOn(finding -> finding.verdict() != Verdict.PASS)
        .isEmpty();
  }

  @Test
  void priorityQueue_isBlamedForItsOrderAndItsBoundAlone() throws Exception {
    assertThat(broken(QueueCandidate.named(PriorityBlockingQueue.class.getName(), TIMEOUT)))
        .containsExactlyInAnyOrder(
            "capacity_isTheBound",
            "order_isFifo",
            "order_betweenPutters_isFifo",
            "order_ofIteration_isFifo",
            "order_underContention_isFifoForEachPutter");
  }

  @Test
  void laneQueue_isBlamedForItsStatedOrderAlone() throws Exception {
    assertThat(broken(QueueCandidate.named(LaneQueue.class.getName(), TIMEOUT)))
        .containsExactly("order_betweenPutters_isFifo");
  }

  @Test
  void stack_isBlamedForItsOrderAlone() throws Exception {
    assertThat(broken(faulty("order_isFifo"))).hasSize(4).allMatch(n -> n.startsWith("order_"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity_isTheBound", "remainingCapacity_isTheRoomLeft"})
  void wrongBound_isBlamedOnce(String rule) throws Exception {
    assertThat(broken(faulty(rule))).containsExactly(rule);
  }

  /** The queue passes without its fault, as the tests above show. A lost wake-up never comes. */
  @Test
  void everyRule_catchesItsFault() throws Exception {
    Duration timeout = Duration.ofMillis(500);
    List<Callable<List<CheckFinding>>> eachOnItsFault = new ArrayList<>();
    for (Scenario rule : QueueTrial.scenarios()) {
      eachOnItsFault.add(() -> new ScenarioRunner(faulty(rule.name()), timeout).run(List.of(rule)));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<List<CheckFinding>> findings : threads.invokeAll(eachOnItsFault)) {
        assertThat(findings.get()).singleElement().matches(it -> it.verdict() == Verdict.VIOLATION);
      }
    } finally {
      threads.shutdown();
    }
  }

  private static QueueCandidate faulty(String rule) {
    return new QueueCandidate(
        rule,
        new ItemQueueFactory(capacity -> new FaultyQueue(capacity, rule)),
        Set.of(QueueFeature.BOUND),
        ClassOrigin.BUILT_IN);
  }

  private static List<String> broken(QueueCandidate queue) throws InterruptedException {
    return run(queue).stream()
        .filter(finding -> finding.verdict() == Verdict.VIOLATION)
        .map(CheckFinding::test)
        .toList();
  }

  private static List<CheckFinding> run(QueueCandidate queue) throws InterruptedException {
    return new ScenarioRunner(queue, TIMEOUT).run(queue.scenarios());
  }
}
