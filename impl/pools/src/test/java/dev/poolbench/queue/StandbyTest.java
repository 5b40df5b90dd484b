package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** A searcher on two CPUs, where the test says what happens during each nap. */
class StandbyTest {
  private record Nap(long micros, long itemsTaken) {}

  private static final Nap SHORT_TASKS = new Nap(100, 200);
  private static final Nap NOTHING_TAKEN = new Nap(100, 0);

  private final Queue<Nap> script = new ArrayDeque<>();
  private long nanos;
  private long taken;
  private final Standby standby =
      new Standby(2, () -> taken, () -> nanos, () -> pass(script.remove()));

  private void pass(Nap time) {
    nanos += 1000 * time.micros();
    taken += time.itemsTaken();
  }

  /** The queue is empty once the script has run out. */
  private int napsOfAWokenSearcher(long timeoutNanos, Nap... naps) {
    script.clear();
    script.addAll(List.of(naps));
    standby.napWhileOthersKeepUp(timeoutNanos, () -> !script.isEmpty());
    return naps.length - script.size();
  }

  private int napsOfAWokenSearcher(Nap... naps) {
    return napsOfAWokenSearcher(Waiters.FOREVER, naps);
  }

  private static Nap[] times(int count, Nap each) {
    return Collections.nCopies(count, each).toArray(Nap[]::new);
  }

  private void wake(int consumers) {
    for (int i = 0; i < consumers; i++) {
      napsOfAWokenSearcher();
    }
  }

  @Test
  void aConsumerForEachCpu_startsAtOnce_andTheNextNapsWhileShortTasksLast() {
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isZero();
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isZero();
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isEqualTo(10);
  }

  @Test
  void consumerThatParks_makesRoomForAnother() {
    wake(2);
    standby.noteParking();
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isZero();
  }

  @Test
  void afterFourMilliseconds_itHelpsAnyway() {
    wake(2);
    assertThat(napsOfAWokenSearcher(times(100, SHORT_TASKS))).isEqualTo(40);
  }

  @Test
  void whenTheOthersBlock_oneSearcherPaysOneNap_untilTasksAreShortAgain() {
    wake(2);
    assertThat(napsOfAWokenSearcher(SHORT_TASKS, SHORT_TASKS, NOTHING_TAKEN, SHORT_TASKS))
        .isEqualTo(3);
    assertThat(napsOfAWokenSearcher(times(10, NOTHING_TAKEN))).isZero();

    pass(new Nap(1000, 100));
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).as("slow for so many").isZero();
    pass(new Nap(1, 10));
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).as("too few to tell").isZero();
    pass(SHORT_TASKS);
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isEqualTo(10);
  }

  @Test
  void whenForbidden_itNeverNaps() {
    standby.allow(false);
    wake(2);
    assertThat(napsOfAWokenSearcher(times(10, SHORT_TASKS))).isZero();
  }

  @Test
  void timeoutAndInterrupt_endIt() {
    wake(2);
    assertThat(napsOfAWokenSearcher(500_000, times(10, SHORT_TASKS))).isEqualTo(5);
    Thread.currentThread().interrupt();
    int naps = napsOfAWokenSearcher(times(10, SHORT_TASKS));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(naps).isZero();
  }
}
