package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a thread factory does, or what happens while it runs, never bends a pool's sizes. */
@ParameterizedClass
@ValueSource(
    classes = {
      ThreadPoolExecutor.class,
      CasThreadPool.class,
      LockThreadPool.class,
      SplitCounterThreadPool.class
    })
class WorkerLimitsTest extends PoolFixture {
  private final ThreadPoolExecutor pool;

  WorkerLimitsTest(Class<? extends ThreadPoolExecutor> type) throws Exception {
    pool =
        kept(
            type.getConstructor(
                    int.class, int.class, long.class, TimeUnit.class, BlockingQueue.class)
                .newInstance(1, 1, 1, HOURS, new TaskQueue<>(10)));
  }

  @Test
  void threadThatHasAlreadyRun_isNotCountedAsTheLargestSize() throws Exception {
    Thread spent = new Thread(() -> {});
    spent.start();
    spent.join();
    pool.setThreadFactory(worker -> spent);

    assertThatThrownBy(() -> pool.execute(() -> {}))
        .isInstanceOf(IllegalThreadStateException.class);
    assertThat(pool.getLargestPoolSize()).isZero();
  }

  @Test
  void sizesLoweredWhileWorkersStartForTheBacklog_areNotPassed() {
    block(pool, 9);
    pool.setMaximumPoolSize(8);
    AtomicInteger made = new AtomicInteger();
    pool.setThreadFactory(
        worker -> {
          made.incrementAndGet();
          pool.setCorePoolSize(1);
          pool.setMaximumPoolSize(3);
          return new Thread(worker);
        });

    pool.setCorePoolSize(8);

    assertThat(made).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource({"2, 5, 3", "5, 2, 2"})
  void raisingTheCoreSize_startsAWorkerForEachWaitingTask_upToTheRise(
      int waiting, int core, int workers) {
    CountDownLatch go = new CountDownLatch(1);
    pool.setThreadFactory(
        worker ->
            new Thread(
                () -> {
                  pass(go);
                  worker.run();
                }));
    block(pool, 1 + waiting);
    pool.setMaximumPoolSize(9);

    pool.setCorePoolSize(core);

    int size = pool.getPoolSize();
    go.countDown();
    assertThat(size).isEqualTo(workers);
  }

  @Test
  void workerAboveALoweredMaximum_takesNoMoreTasks() {
    CountDownLatch go = new CountDownLatch(1);
    block(pool, 1);
    pool.setMaximumPoolSize(2);
    pool.setCorePoolSize(2);
    pool.execute(() -> pass(go));
    block(pool, 1);
    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);

    go.countDown();

    eventually(() -> pool.getPoolSize() == 1);
    assertThat(pool.getQueue()).hasSize(1);
  }
}
