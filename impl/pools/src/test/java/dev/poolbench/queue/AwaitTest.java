package dev.poolbench.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.Waiters.Order;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways out of a wait, each reached by an attempt that succeeds at a chosen call. */
@Timeout(60)
class AwaitTest {
  private final AtomicInteger attempts = new AtomicInteger();
  private final AtomicBoolean ready = new AtomicBoolean();
  private final Waiters waiters = new Waiters(Order.OLDEST_FIRST, ready::get);

  private String succeedAt(int attempt) {
    return attempts.incrementAndGet() >= attempt ? "item" : null;
  }

  @Test
  void strayUnparks_doNotUseUpTheTime() throws Exception {
    Supplier<String> attempt =
        () -> {
          LockSupport.unpark(Thread.currentThread());
          return succeedAt(6);
        };

    assertThat(Call.start(() -> waiters.await(attempt, SECONDS.toNanos(20))).result())
        .isEqualTo("item");
  }

  @Test
  void whenTimeRunsOut_thereIsOneMoreAttempt() throws Exception {
    assertThat(waiters.await(() -> succeedAt(3), 1)).isEqualTo("item");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void waiterThatLeavesJustBeforeParking_takesNoLaterSignal(boolean byThrowing) throws Exception {
    Supplier<String> attempt =
        () -> {
          String item = succeedAt(2);
          if (item != null && byThrowing) {
            throw new IllegalStateException("planted");
          }
          return item;
        };
    Call.start(() -> waiters.await(attempt, Waiters.FOREVER)).thread().join();
    Call<String> next =
        Call.parked(() -> waiters.await(() -> ready.get() ? "next" : null, Waiters.FOREVER));

    ready.set(true);
    waiters.signal();

    assertThat(next.result()).isEqualTo("next");
  }

  @Test
  void searcherThatFindsAnItemAtOnce_looksWhetherMoreAreStreamingIn() throws Exception {
    Waiters takers =
        new Waiters(
            Order.NEWEST_FIRST, () -> !ready.getAndSet(true), new SpinBudget(() -> 0), null, null);

    assertThat(takers.await(() -> "item", Waiters.FOREVER)).isEqualTo("item");
    assertThat(ready).isTrue();
  }
}
