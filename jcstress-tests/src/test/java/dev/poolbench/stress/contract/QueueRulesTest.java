package dev.poolbench.stress.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.stress.fork.QueueClass;
import dev.poolbench.stress.fork.QueueFeature;
import dev.poolbench.stress.run.ContractRule;
import dev.poolbench.stress.run.Finding;
import dev.poolbench.stress.run.Finding.Verdict;
import dev.poolbench.stress.run.Origin;
import dev.poolbench.stress.run.QueueCandidate;
import dev.poolbench.stress.run.ScenarioRunner;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule passes sound queues, fails a faulty one, and is not blamed for another's fault. */
class QueueRulesTest {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  @ParameterizedTest
  @ValueSource(
      classes = {
        TaskQueue.class,
        LinkedBlockingQueue.class,
        ArrayBlockingQueue.class,
        LinkedBlockingDeque.class
      })
  void soundQueue_keepsEveryRule(Class<?> type) throws Exception {
    QueueCandidate queue = QueueCandidate.named(type.getName(), PATIENCE);
    List<ContractRule> binding =
        queue.contract(PATIENCE).stream().filter(ContractRule::binding).toList();

    assertThat(new ScenarioRunner(queue, PATIENCE).run(binding))
        .hasSize(QueueScenario.all().size() - (type == ArrayBlockingQueue.class ? 1 : 0))
        .filteredOn(finding -> finding.verdict() != Verdict.PASS)
        .isEmpty();
  }

  @Test
  void priorityQueue_isBlamedForItsOrderAndItsBoundAlone() throws Exception {
    assertThat(broken(QueueCandidate.named(PriorityBlockingQueue.class.getName(), PATIENCE)))
        .containsExactlyInAnyOrder(
            "capacity_isTheBound",
            "order_isFifo",
            "order_betweenPutters_isFifo",
            "order_ofIteration_isFifo",
            "order_underContention_isFifoForEachPutter");
  }

  @Test
  void laneQueue_isBlamedForItsStatedOrderAlone() throws Exception {
    assertThat(broken(QueueCandidate.named(LaneQueue.class.getName(), PATIENCE)))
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
    Duration brief = Duration.ofMillis(500);
    List<ContractRule> eachOnItsFault =
        QueueScenario.all().stream()
            .map(QueueScenario::name)
            .flatMap(
                name -> faulty(name).contract(brief).stream().filter(r -> r.name().equals(name)))
            .toList();

    assertThat(new ScenarioRunner(faulty("none"), brief).run(eachOnItsFault))
        .hasSameSizeAs(QueueScenario.all())
        .filteredOn(finding -> finding.verdict() != Verdict.VIOLATION)
        .isEmpty();
  }

  private static QueueCandidate faulty(String rule) {
    return new QueueCandidate(
        rule,
        new QueueClass(capacity -> new FaultyQueue(capacity, rule)),
        Set.of(QueueFeature.BOUND),
        Origin.BUILT_IN);
  }

  private static List<String> broken(QueueCandidate queue) throws InterruptedException {
    return play(queue).stream()
        .filter(finding -> finding.verdict() == Verdict.VIOLATION)
        .map(Finding::test)
        .toList();
  }

  private static List<Finding> play(QueueCandidate queue) throws InterruptedException {
    return new ScenarioRunner(queue, PATIENCE).run(queue.contract(PATIENCE));
  }
}
