package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.monitor.Snapshot;
import dev.poolbench.monitor.Timings;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Variant.class)
class SnapshotTest extends PoolFixture {
  private final PoolBuilder builder;

  SnapshotTest(Variant variant) {
    builder =
        ThreadPool.builder().variant(variant).sizes(1, 2).policy(Rejections.discard(task -> {}));
  }

  @Test
  void failureThatAFrameworkReports_isCounted() {
    ThreadPool pool = build(ThreadPool.builder());

    pool.countFailure();

    assertThat(pool.snapshot().failed()).isOne();
  }

  @Test
  void snapshots_areEqual_untilSomethingHappens() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    Snapshot first = pool.snapshot();
    assertThat(pool.snapshot()).isEqualTo(first).hasSameHashCodeAs(first);

    block(pool, 1);

    assertThat(pool.snapshot()).isNotEqualTo(first).doesNotHaveSameHashCodeAs(first);
  }

  @Test
  void atRest_isExact() {
    ThreadPool pool = build(builder.queueCapacity(3));
    block(pool, 7);
    awaitStarted(2);
    assertThat(pool.snapshot())
        .isEqualTo(
            new Snapshot(
                Snapshot.State.RUNNING,
                1,
                2,
                2,
                2,
                2,
                3,
                3,
                5,
                0,
                0,
                2,
                Optional.empty(),
                Duration.ZERO,
                Optional.empty(),
                0));

    pool.remove(pool.getQueue().element());
    pool.shutdownNow();
    eventually(pool::isTerminated);
    assertThat(pool.snapshot())
        .isEqualTo(
            new Snapshot(
                Snapshot.State.TERMINATED,
                1,
                2,
                0,
                0,
                2,
                0,
                3,
                5,
                2,
                0,
                2,
                Optional.empty(),
                Duration.ZERO,
                Optional.empty(),
                0));
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored")
  void failures_areCounted_thoughNobodyCallsGet() {
    ThreadPool pool = build(builder);
    block(pool, 1);
    pool.execute(PoolFixture::fail);
    pool.submit(PoolFixture::fail);
    pool.submit(PoolFixture::fail).cancel(false);
    pool.submit(() -> {});
    gate.countDown();
    pool.close();

    assertThat(pool.snapshot().failed()).isEqualTo(2);
    assertThat(pool.snapshot().completed()).isEqualTo(5);
  }

  /** The lock pool offers under its lock, so a queue that stalls there holds it. */
  @Test
  void whileASubmitterHoldsThePoolsLock_doesNotWait() throws Exception {
    @SuppressWarnings("serial")
    BlockingQueue<Runnable> stalling =
        new LinkedBlockingQueue<>(5) {
          @Override
          public boolean offer(Runnable task) {
            started.incrementAndGet();
            pass(gate);
            return false;
          }
        };
    ThreadPool pool = build(builder.sizes(0, 1).queue(stalling));
    new Thread(() -> pool.execute(() -> {})).start();
    awaitStarted(1);

    assertThat(CompletableFuture.supplyAsync(pool::snapshot).get(20, SECONDS).state())
        .isEqualTo(Snapshot.State.RUNNING);
  }

  @Test
  void timing_coversWaitAndRun() {
    long began = System.nanoTime();
    ThreadPool pool = build(builder.timing(Duration.ofHours(1)));
    block(pool, 2);
    awaitStarted(1);
    long heldFrom = System.nanoTime();
    eventually(() -> System.nanoTime() - heldFrom > MILLISECONDS.toNanos(21));
    gate.countDown();
    pool.close();

    Timings timings = pool.snapshot().timings().orElseThrow();
    assertThat(timings.queueWait().count()).isEqualTo(2);
    Duration twiceTheTest = Duration.ofNanos(2 * (System.nanoTime() - began));
    assertThat(timings.queueWait().max()).isBetween(Duration.ofMillis(20), twiceTheTest);
    assertThat(timings.recentRunTime().max()).isBetween(Duration.ofMillis(20), twiceTheTest);
  }

  @Test
  void toString_hasTheJdksForm() {
    ThreadPool pool = build(builder);
    block(pool, 3);

    assertThat(pool.toString())
        .endsWith(
            "[Running, pool size = 1, active threads = 1, queued tasks = 2, completed tasks = 0]");
  }

  @Test
  void tasksThatShutdownNowReturned_stillCountAsSubmitted() {
    ThreadPool pool = build(builder);
    block(pool, 3);

    pool.shutdownNow();

    eventually(pool::isTerminated);
    assertThat(pool.snapshot().submitted()).isEqualTo(3);
  }
}
