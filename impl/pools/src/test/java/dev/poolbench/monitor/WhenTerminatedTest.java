package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WhenTerminatedTest extends PoolFixture {
  @ParameterizedTest
  @EnumSource(Variant.class)
  void eachAction_runsOnce_unlessItIsWithdrawn(Variant variant) {
    ThreadPool pool = build(ThreadPool.builder().variant(variant));
    AtomicInteger runs = new AtomicInteger();
    Runnable action = runs::incrementAndGet;
    pool.whenTerminated(() -> fail());
    pool.whenTerminated(action);
    pool.whenTerminated(action);
    Runnable withdraw = pool.whenTerminated(action);
    withdraw.run();
    withdraw.run();
    assertThat(runs).hasValue(0);

    pool.close();
    assertThat(runs).hasValue(2);

    pool.whenTerminated(() -> fail());
    pool.whenTerminated(action);
    assertThat(runs).hasValue(3);
  }
}
