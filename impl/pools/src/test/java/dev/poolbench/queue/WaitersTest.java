package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.Waiters.Order;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WaitersTest {
  /** An offer that meets an edit waits for its lock, and any lock may use up a thread's permit. */
  @ParameterizedTest
  @EnumSource
  @Timeout(10)
  void wakeUp_thatTheLastAttemptSpends_isNotLost(Order order) throws InterruptedException {
    Waiters waiters = new Waiters(order, () -> true, null);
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
}
