package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchTest {
  private final Watch watch = new Watch();

  @Test
  void eachRequest_isGoodForOneNap_ofOneWaiter() {
    assertThat(watch.renew(false)).isFalse();

    watch.request();
    assertThat(watch.renew(false)).isTrue();
    watch.request();
    assertThat(watch.renew(false)).as("a second waiter").isFalse();
    assertThat(watch.isHeld()).isTrue();
    assertThat(watch.renew(true)).isTrue();

    assertThat(watch.renew(true)).isFalse();
    assertThat(watch.isHeld()).isFalse();
  }

  @Test
  void withoutNapping_nobodyWatches() {
    watch.allow(false);
    watch.request();

    assertThat(watch.renew(false)).isFalse();
  }

  @Test
  @Timeout(10)
  void watcherThatFindsAnItem_resignsAsItLeaves() throws InterruptedException {
    Waiters waiters = new Waiters(Waiters.Order.NEWEST_FIRST, () -> false, null, null, watch);
    watch.request();

    assertThat(waiters.<String>await(() -> watch.isHeld() ? "item" : null, Waiters.FOREVER))
        .isEqualTo("item");
    assertThat(watch.isHeld()).isFalse();
  }

  @Test
  @Timeout(10)
  void watcherThatIsInterrupted_resigns_butAnotherWaiterLeavesItTheRole() {
    Waiters waiters = new Waiters(Waiters.Order.NEWEST_FIRST, () -> false, null, null, watch);
    Runnable interruptedWait =
        () -> {
          Thread.currentThread().interrupt();
          assertThatThrownBy(() -> waiters.await(() -> null, Waiters.FOREVER))
              .isInstanceOf(InterruptedException.class);
        };

    watch.request();
    interruptedWait.run();
    assertThat(watch.isHeld()).isFalse();

    watch.request();
    watch.renew(false);
    interruptedWait.run();
    assertThat(watch.isHeld()).isTrue();
  }

  @Test
  @Timeout(10)
  void waiterWhoseTimeRunsOut_givesUpOnlyARoleOfItsOwn() throws InterruptedException {
    Waiters waiters = new Waiters(Waiters.Order.NEWEST_FIRST, () -> false, null, null, watch);

    watch.request();
    waiters.await(() -> null, 1);
    assertThat(watch.isHeld()).isFalse();

    watch.request();
    watch.renew(false);
    waiters.await(() -> null, 1);
    assertThat(watch.isHeld()).isTrue();
  }

  /** The taker was parked for good before the role was taken, so only a signal can wake it. */
  @ParameterizedTest
  @CsvSource({"lanes, true, false", "lanes, false, true", "task, true, true"})
  @Timeout(60)
  void whileThereIsAWatcher_onlyAWorkersOwnItem_wakesNobody(
      String kind, boolean isWorker, boolean wakes) throws Exception {
    WaitingQueue<String> queue = kind.equals("lanes") ? new LaneQueue<>() : new TaskQueue<>();
    Call<String> taker = Call.parked(queue::take);
    if (isWorker) {
      queue.newPoller(Thread.currentThread());
    }
    Watch itsWatch = (Watch) partOf(queue, "watch");
    itsWatch.request();
    assertThat(itsWatch.renew(false)).isTrue();

    queue.add("item");

    if (!wakes) {
      assertThat(((Waiters) partOf(queue, "takers")).needsSignal()).isTrue();
      itsWatch.resign();
      queue.add("next");
    }
    assertThat(taker.result()).isEqualTo("item");
  }

  @Test
  void queueThatMayNotSpin_hasNoWatcher() throws Exception {
    LaneQueue<String> queue = new LaneQueue<>();
    Watch itsWatch = (Watch) partOf(queue, "watch");
    queue.setSpinning(false);
    itsWatch.request();

    assertThat(itsWatch.renew(false)).isFalse();
  }

  private static Object partOf(WaitingQueue<?> queue, String name)
      throws ReflectiveOperationException {
    java.lang.reflect.Field part = WaitingQueue.class.getDeclaredField(name);
    part.setAccessible(true);
    return part.get(queue);
  }
}
