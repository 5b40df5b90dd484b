package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.monitor.Settings;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Variant.class)
class ReconfigureTest extends PoolFixture {
  private final PoolBuilder builder;

  ReconfigureTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(2);
  }

  @Test
  void resize_goesPastTheOldMaximum_andBack_andDropsNothing() {
    ThreadPool pool = build(builder);
    block(pool, 20);

    pool.resize(6, 8);
    awaitStarted(6);
    pool.resize(1, 1);
    gate.countDown();

    awaitStarted(20);
    eventually(() -> pool.getPoolSize() == 1);
  }

  @Test
  void raisingOnlyTheMaximum_servesTheBacklog() {
    ThreadPool pool = build(builder);
    block(pool, 5);

    pool.resize(2, 5);

    awaitStarted(5);
  }

  @Test
  void reconfigure_changesEverything_andReturnsBeforeAndAfter() {
    ThreadPool pool = build(builder);
    Settings old = pool.settings();
    Settings wanted = new Settings(3, 9, Duration.ofSeconds(5), 7, Rejections.callerRuns());

    assertThat(pool.reconfigure(now -> wanted)).isEqualTo(new Reconfiguration(old, wanted));
    assertThat(pool.settings()).isEqualTo(wanted);
    assertThat(pool.getQueue().remainingCapacity()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({"9, 3, 1, 7", "3, 9, -1, 7", "3, 9, 1, 0", "3, 9, 1, 2147483647"})
  void refusedChange_changesNothing(int core, int max, int seconds, int capacity) {
    ThreadPool pool = build(builder);
    Settings old = pool.settings();

    assertThatThrownBy(
            () ->
                pool.reconfigure(
                    now ->
                        new Settings(
                            core,
                            max,
                            Duration.ofSeconds(seconds),
                            capacity,
                            Rejections.discard())))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(pool.settings()).isEqualTo(old);
  }

  @Test
  void anotherQueuesCapacity_cannotChange() {
    ThreadPool pool = build(builder.queue(new ArrayBlockingQueue<>(4)));

    assertThatThrownBy(() -> pool.reconfigure(now -> now.withSizes(4, 4).withQueueCapacity(8)))
        .hasMessageContaining("TaskQueue");
    assertThat(pool.getCorePoolSize()).isEqualTo(2);
  }

  @Test
  void maximumLoweredWhileWorkersStartForTheBacklog_isNotPassed() {
    ThreadPool pool = build(builder);
    block(pool, 10);
    AtomicInteger made = lowerTheMaximumOnEachStart(pool, 4);

    pool.resize(2, 8);

    assertThat(made).hasValue(2);
  }

  @Test
  void maximumLoweredWhileThreadsGrowFirst_isNotPassed() {
    ThreadPool pool = build(builder.growth(Growth.THREADS_FIRST));
    block(pool, 10);
    awaitStarted(2);
    AtomicInteger made = lowerTheMaximumOnEachStart(pool, 4);

    pool.setMaximumPoolSize(8);

    awaitStarted(4);
    assertThat(made).hasValue(2);
  }

  private static AtomicInteger lowerTheMaximumOnEachStart(ThreadPool pool, int max) {
    AtomicInteger made = new AtomicInteger();
    pool.setThreadFactory(
        worker -> {
          made.incrementAndGet();
          pool.setMaximumPoolSize(max);
          return new Thread(worker);
        });
    return made;
  }
}
