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
}
