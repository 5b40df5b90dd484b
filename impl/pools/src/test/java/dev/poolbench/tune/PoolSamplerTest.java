package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolSamplerTest extends PoolFixture {
  private final ThreadPool pool =
      build(ThreadPool.builder().size(1).queueCapacity(1).policy((task, full) -> {}));
  private final long createdAt = System.nanoTime();
  private final PoolSampler sampler = new PoolSampler(pool);

  @Test
  void firstSample_hasEveryFigure() {
    pool.execute(() -> {});
    eventually(() -> pool.getCompletedTaskCount() == 1);
    block(pool, 4);
    awaitStarted(1);

    assertThat(sampler.read())
        .extracting(PoolSample::busy, PoolSample::queued, PoolSample::completed, PoolSample::lost)
        .containsExactly(1, 1, 1L, 2L);
  }

  @Test
  void expiredTasks_countAsLost() {
    ThreadPool impatient =
        build(ThreadPool.builder().size(1).maxWait(Duration.ofNanos(1), task -> {}));
    block(impatient, 3);
    gate.countDown();
    impatient.close();

    assertThat(new PoolSampler(impatient).read().lost()).isPositive().isEqualTo(3 - started.get());
  }

  @Test
  void awaitingWorker_isSeen_thoughNoTaskIsQueued() {
    block(pool, 1);

    eventually(() -> sampler.read().states().awaiting() == 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void computingWorker_isSeen_whileTasksAreQueuedOrLost(int capacity) {
    ThreadPool full =
        build(ThreadPool.builder().size(1).queueCapacity(capacity).policy((task, self) -> {}));
    PoolSampler ofFull = new PoolSampler(full);
    full.execute(
        () -> {
          while (gate.getCount() > 0) {
            Thread.onSpinWait();
          }
        });

    eventually(
        () -> {
          if (full.getQueue().isEmpty()) {
            full.execute(() -> {});
          }
          return ofFull.read().states().computing() == 1;
        });
  }

  @Test
  void idlePool_isSampledLessOften_untilATaskEnds() throws Exception {
    eventually(
        () -> {
          sampler.read();
          return sampler.nanosToNextSample() == PoolSampler.IDLE_PERIOD_NANOS;
        });
    assertThat(System.nanoTime() - createdAt).isGreaterThan(PoolSampler.IDLE_AFTER_NANOS);
    pool.submit(() -> {}).get();

    eventually(
        () -> {
          sampler.read();
          return sampler.nanosToNextSample() == PoolSampler.PERIOD_NANOS;
        });
  }
}
