package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.monitor.Settings;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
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

  /**
   * From two busy workers of at most three, and four tasks waiting in a queue of the first
   * capacity.
   */
  @ParameterizedTest
  @CsvSource({
    "9, 2, 3, 8, 2", // Neither size rose and the queue has room.
    "9, 3, 5, 9, 3", // The core size rose too.
    "9, 2, 5, 9, 5", // Only the maximum rose.
    "9, 2, 9, 9, 6", // A worker for each task, and no more.
    "9, 2, 3, 4, 3", // The queue has become full.
    "4, 2, 3, 9, 3", // The queue was full.
  })
  void growing_startsWorkersForTheBacklog(
      int firstCapacity, int core, int max, int capacity, int workers) {
    CountDownLatch go = new CountDownLatch(1);
    ThreadFactory heldBack =
        worker ->
            new Thread(
                () -> {
                  pass(go);
                  worker.run();
                });
    ThreadPool pool =
        kept(builder.sizes(2, 3).queueCapacity(firstCapacity).threadFactory(heldBack).build());
    block(pool, 6);

    pool.reconfigure(now -> now.withSizes(core, max).withQueueCapacity(capacity));

    int size = pool.getPoolSize();
    go.countDown();
    assertThat(size).isEqualTo(workers);
  }

  @Test
  void setterThatRacesWithAChange_isNotLost() {
    ThreadPool pool = build(builder);

    pool.reconfigure(
        now -> {
          if (now.keepAlive().toSeconds() != 7) {
            pool.setKeepAliveTime(7, SECONDS);
          }
          return now.withSizes(3, 3);
        });

    assertThat(pool.settings().keepAlive()).hasSeconds(7);
    assertThat(pool.getCorePoolSize()).isEqualTo(3);
  }

  @Test
  void shorterKeepAlive_reachesIdleWorkers_thoughASetterMadeTheSizesSenseless() {
    ThreadPool pool =
        build(
            builder
                .queueCapacity(Integer.MAX_VALUE)
                .coreThreadsTimeOut(true)
                .keepAlive(Duration.ofDays(1)));
    Thread worker = CompletableFuture.supplyAsync(Thread::currentThread, pool).join();
    eventually(() -> worker.getState() == Thread.State.TIMED_WAITING);
    pool.setMaximumPoolSize(9);

    pool.reconfigure(now -> now.withKeepAlive(Duration.ofMillis(1)));

    eventually(() -> pool.getPoolSize() == 0);
  }

  @Test
  void poolFromTheJdksConstructor_takesAnySizesThatTheJdkWould() {
    ThreadPool pool = kept(new CasThreadPool(1, 1, 1, HOURS, new LinkedBlockingQueue<>()));

    pool.resize(1, 9);

    assertThat(pool.settings().maxSize()).isEqualTo(9);
    assertThat(pool.settings().queueCapacity()).isEqualTo(Integer.MAX_VALUE);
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
