package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.poolbench.queue.Waiters.Order;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WaitersTest {
  /** An offer that meets an edit waits for its lock, and any lock may use up a thread's permit. */
  @ParameterizedTest
  @EnumSource
  @Timeout(10)
  void wakeUp_thatTheLastAttemptSpends_isNotLost(Order order) throws InterruptedException {
    Waiters waiters = new Waiters(order, () -> true);
    AtomicInteger attempts = new AtomicInteger();
    Supplier<String> attempt =
        () ->
            switch (attempts.incrementAndGet()) {
              case 1 -> null;
              case 2 -> {
                waiters.signal();
                LockSupport.park();
                yield null;
              }
              default -> "room";
            };

    assertThat(waiters.await(attempt, Waiters.FOREVER)).isEqualTo("room");
  }

  @Test
  @Timeout(10)
  void signal_thatFindsItsWaiterGone_leavesTheNextSignalFreeToWake() throws Exception {
    AtomicReference<Runnable> beforeTheAppointment = new AtomicReference<>(() -> {});
    AtomicReference<String> item = new AtomicReference<>();
    Waiters waiters =
        new Waiters(
            Order.OLDEST_FIRST,
            () -> {
              beforeTheAppointment.getAndSet(() -> {}).run();
              return true;
            });
    Callable<String> waiting = () -> waiters.await(item::get, Waiters.FOREVER);
    Thread leaver = parkedIn(new FutureTask<>(waiting));
    beforeTheAppointment.set(
        () -> {
          leaver.interrupt();
          await().until(() -> !leaver.isAlive());
        });
    waiters.signal();

    FutureTask<String> next = new FutureTask<>(waiting);
    parkedIn(next);
    item.set("item");
    waiters.signal();

    assertThat(next.get()).isEqualTo("item");
  }

  private static Thread parkedIn(Runnable waiting) {
    Thread thread = new Thread(waiting);
    thread.setDaemon(true);
    thread.start();
    await().until(() -> thread.getState() == Thread.State.WAITING);
    return thread;
  }

  @Test
  @Timeout(10)
  void signal_isNeeded_onlyWhileAThreadIsParked_andNoneSearches() throws Exception {
    Waiters waiters = new Waiters(Order.NEWEST_FIRST, () -> false);
    assertThat(waiters.needsSignal()).isFalse();

    Thread parked = parkedIn(new FutureTask<>(() -> waiters.await(() -> null, Waiters.FOREVER)));
    assertThat(waiters.needsSignal()).isTrue();

    // A second thread becomes the searcher, and a third that comes meanwhile does not.
    Supplier<Boolean> afterAThird =
        () -> {
          try {
            waiters.await(() -> "third", Waiters.FOREVER);
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
          return waiters.needsSignal();
        };
    assertThat(waiters.await(afterAThird, Waiters.FOREVER)).isFalse();
    parked.interrupt();
  }

  /** On one CPU, a woken searcher naps only if another consumer counts as awake. */
  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1"})
  @Timeout(10)
  void wokenSearcher_napsBesideAnAwakeConsumer_butNotAfterThatOneHasParked(int awake, int naps)
      throws Exception {
    AtomicInteger napped = new AtomicInteger();
    Standby standby = new Standby(1, () -> 0, () -> 0, napped::incrementAndGet);
    for (int i = 0; i < awake; i++) {
      standby.napWhileOthersKeepUp(0, () -> false);
    }
    AtomicReference<String> item = new AtomicReference<>();
    Waiters waiters = new Waiters(Order.NEWEST_FIRST, () -> true, null, standby, null);
    FutureTask<String> taker = new FutureTask<>(() -> waiters.await(item::get, Waiters.FOREVER));
    parkedIn(taker);

    item.set("item");
    waiters.signal();

    assertThat(taker.get()).isEqualTo("item");
    assertThat(napped).hasValue(naps);
  }
}
