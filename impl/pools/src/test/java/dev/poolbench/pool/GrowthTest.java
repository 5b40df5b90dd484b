package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Variant.class)
class GrowthTest extends PoolFixture {
  private final PoolBuilder builder;

  GrowthTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).growth(Growth.THREADS_FIRST).sizes(1, 8);
  }

  @Test
  void unboundedQueue_stillReachesTheMaximum_andThenQueues() {
    ThreadPool pool = build(builder.queue(new LinkedBlockingQueue<>()));
    block(pool, 10);

    awaitStarted(8);
    assertThat(pool.getQueue()).hasSize(2);
  }

  @Test
  void burstOnIdleWorkers_leavesNoTaskWaiting() throws Exception {
    ThreadPool pool = build(builder);
    for (int round = 0; round < 200; round++) {
      pool.resize(1, 1 + round % 7);
      pool.resize(1, 8);
      CountDownLatch arrived = new CountDownLatch(8);
      for (int i = 0; i < 8; i++) {
        pool.execute(
            () -> {
              arrived.countDown();
              pass(arrived);
            });
      }
      assertThat(arrived.await(20, SECONDS)).isTrue();
    }
  }

  @Test
  void idleWorker_isPreferredToANewOne() {
    ThreadPool pool = build(builder);
    for (int done = 1; done <= 20; done++) {
      long expected = done;
      pool.execute(() -> {});
      eventually(() -> pool.getCompletedTaskCount() == expected);
    }
    assertThat(pool.getLargestPoolSize()).isOne();
  }

  @Test
  void raisingTheMaximum_servesTheBacklog() {
    ThreadPool pool = build(builder.sizes(1, 2));
    block(pool, 5);
    pool.setMaximumPoolSize(5);

    awaitStarted(5);
  }

  @Test
  @SuppressWarnings("serial")
  void queueThatRefusesInOrderToGrowThePool_isTakenByTheBuilderAndByResize() {
    BlockingQueue<Runnable> refusing =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            return false;
          }
        };
    ThreadPool pool = build(builder.growth(Growth.QUEUE_FIRST).queue(refusing));
    pool.resize(1, 9);
    block(pool, 9);

    awaitStarted(9);
  }

  @Test
  void belowTheMaximum_aTaskGoesStraightToItsNewWorker() {
    ThreadFactory heldBack =
        worker ->
            new Thread(
                () -> {
                  pass(gate);
                  worker.run();
                });
    ThreadPool pool = kept(builder.threadFactory(heldBack).build());

    block(pool, 8);

    assertThat(pool.getQueue()).isEmpty();
  }
}
