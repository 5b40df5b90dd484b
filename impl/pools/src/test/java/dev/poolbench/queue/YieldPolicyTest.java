package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** A searcher on two CPUs, where the test says what happens during each yield. */
class YieldPolicyTest {
  private record Away(long micros, long itemsTaken) {}

  private static final Away SHORT_TASKS = new Away(1000, 2000);
  private static final Away NOTHING_TAKEN = new Away(1000, 0);
  private static final Away FREE_CPU = new Away(1, 1);

  private final Queue<Away> script = new ArrayDeque<>();
  private long nanos;
  private long taken;
  private final YieldPolicy yieldPolicy =
      new YieldPolicy(2, () -> taken, () -> nanos, () -> pass(script.remove()));

  private void pass(Away time) {
    nanos += 1000 * time.micros();
    taken += time.itemsTaken();
  }

  /** The queue is empty once the script has run out. */
  private int yieldsOfAWokenSearcher(long timeoutNanos, Away... yields) {
    script.clear();
    script.addAll(List.of(yields));
    yieldPolicy.yieldWhileOthersKeepUp(nanos, timeoutNanos, () -> !script.isEmpty());
    return yields.length - script.size();
  }

  private int yieldsOfAWokenSearcher(Away... yields) {
    return yieldsOfAWokenSearcher(Waiters.FOREVER, yields);
  }

  private static Away[] many(Away each) {
    return Collections.nCopies(100, each).toArray(Away[]::new);
  }

  private void wake(int consumers) {
    for (int i = 0; i < consumers; i++) {
      yieldsOfAWokenSearcher();
    }
  }

  @Test
  void aConsumerForEachCpu_startsAtOnce_andTheNextStandsBackWhileShortTasksLast() {
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isZero();
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isZero();
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isEqualTo(100);
  }

  @Test
  void consumerThatParks_makesRoomForAnother() {
    wake(2);
    yieldPolicy.noteParking();
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isZero();
  }

  @Test
  void onAFreeCpu_itHelps() {
    wake(2);
    assertThat(yieldsOfAWokenSearcher(many(FREE_CPU))).isEqualTo(3);
    assertThat(
            yieldsOfAWokenSearcher(
                FREE_CPU, FREE_CPU, SHORT_TASKS, FREE_CPU, FREE_CPU, SHORT_TASKS))
        .isEqualTo(6);
  }

  @Test
  void whenTheOthersBlockOnABusyMachine_oneSearcherPaysOneYield_untilTasksAreShortAgain() {
    wake(2);
    assertThat(yieldsOfAWokenSearcher(SHORT_TASKS, SHORT_TASKS, NOTHING_TAKEN, SHORT_TASKS))
        .isEqualTo(3);
    assertThat(yieldsOfAWokenSearcher(many(NOTHING_TAKEN))).isZero();

    pass(new Away(1000, 100));
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).as("slow for so many consumers").isZero();
    pass(new Away(1, 10));
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).as("too few to tell").isZero();
    pass(SHORT_TASKS);
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isEqualTo(100);
  }

  @Test
  void briefYieldsInWhichNothingIsTaken_addUp() {
    wake(2);
    assertThat(yieldsOfAWokenSearcher(many(new Away(10, 0)))).isBetween(2, 20);
  }

  @Test
  void whenForbidden_itNeverYields() {
    yieldPolicy.allow(false);
    assertThat(List.of(parkFor(5), parkFor(5), parkFor(5))).containsOnly(false);
    wake(2);
    assertThat(yieldsOfAWokenSearcher(many(SHORT_TASKS))).isZero();
  }

  @Test
  void timeoutAndInterrupt_endIt() {
    wake(2);
    assertThat(yieldsOfAWokenSearcher(5_000_000, many(SHORT_TASKS))).isEqualTo(5);
    Thread.currentThread().interrupt();
    int yields = yieldsOfAWokenSearcher(many(SHORT_TASKS));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(yields).isZero();
  }

  @Test
  void afterTwoBriefParksInARow_itYieldsToTheProducer_once() {
    assertThat(List.of(parkFor(5), parkFor(50), parkFor(5), parkFor(5), parkFor(5)))
        .containsExactly(false, false, false, true, false);
  }

  private boolean parkFor(long micros) {
    long parkedAt = yieldPolicy.noteParking();
    pass(new Away(micros, 1));
    yieldPolicy.yieldWhileOthersKeepUp(parkedAt, Waiters.FOREVER, () -> true);
    script.add(FREE_CPU);
    boolean yielded = yieldPolicy.yieldToProducer();
    assertThat(script.poll() == null).isEqualTo(yielded);
    return yielded;
  }
}
