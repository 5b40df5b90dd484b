package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The ways in which a waiting task leaves a pool without a worker. */
@Timeout(60)
class BacklogTest extends PoolFixture {
  private final List<Runnable> expired = new CopyOnWriteArrayList<>();

  private ThreadPool withoutWorkers(PoolBuilder builder) {
    return kept(builder.size(1).threadFactory(worker -> null).build());
  }

  @Test
  void purge_dropsStaleTasks_andSoTerminatesThePool() {
    ThreadPool pool =
        withoutWorkers(ThreadPool.builder().maxWait(Duration.ofMillis(1), expired::add));
    Runnable task = () -> {};
    pool.execute(task);
    pool.shutdown();

    eventually(
        () -> {
          pool.purge();
          return pool.isTerminated();
        });
    assertThat(expired).containsExactly(task);
  }

  @Test
  void purge_findsAStaleTask_behindAFreshOneOfHigherPriority() {
    record Job(int rank) implements Runnable {
      @Override
      public void run() {}
    }
    Duration longest = Duration.ofMillis(200);
    ThreadPool pool =
        withoutWorkers(
            ThreadPool.builder()
                .priority(Job.class, Comparator.comparing(Job::rank))
                .maxWait(longest, expired::add));
    pool.execute(new Job(2));
    long queuedAt = System.nanoTime();
    eventually(() -> System.nanoTime() - queuedAt > longest.toNanos());
    pool.execute(new Job(1));

    pool.purge();

    assertThat(expired).contains(new Job(2));
  }

  @Test
  void purge_ofAFailFastQueue_removesAndCountsOnlyTheCancelledFutures() {
    @SuppressWarnings("serial")
    BlockingQueue<Runnable> failFast =
        new ArrayBlockingQueue<>(4) {
          @Override
          public Iterator<Runnable> iterator() {
            throw new ConcurrentModificationException();
          }
        };
    ThreadPool pool = withoutWorkers(ThreadPool.builder().queue(failFast));
    pool.submit(() -> {}).cancel(false);
    Future<?> wanted = pool.submit(() -> {});

    pool.purge();

    assertThat(failFast.toArray()).containsExactly(wanted);
    assertThat(pool.snapshot().submitted()).isEqualTo(2);
  }

  @Test
  void purge_ofTheLastTaskAfterShutdown_terminatesThePool() {
    ThreadPool pool = withoutWorkers(ThreadPool.builder());
    pool.submit(() -> {}).cancel(false);
    pool.shutdown();

    pool.purge();

    assertThat(pool.isTerminated()).isTrue();
    assertThat(pool.snapshot().submitted()).isOne();
  }

  @Test
  void remove_countsATask_onlyIfItWasQueued() {
    ThreadPool pool = withoutWorkers(ThreadPool.builder());
    Runnable task = () -> {};
    pool.execute(task);

    assertThat(pool.remove(task)).isTrue();
    assertThat(pool.remove(task)).isFalse();
    assertThat(pool.snapshot().submitted()).isOne();
  }

  @Test
  void interruptedClose_logsAPlainTask_andReportsWhatACancelledOneThrows() throws Exception {
    ThreadPool pool = withoutWorkers(ThreadPool.builder());
    Runnable plain = () -> {};
    pool.execute(plain);
    pool.execute(
        new FutureTask<Void>(() -> null) {
          @Override
          protected void done() {
            fail();
          }
        });
    List<Object> told = new CopyOnWriteArrayList<>();
    Thread closer =
        new Thread(
            () -> {
              Thread.currentThread().interrupt();
              pool.close();
            });
    closer.setUncaughtExceptionHandler((thread, e) -> told.add(e.getMessage()));
    Logger logger = Logger.getLogger(Rejections.class.getName());
    logger.setFilter(line -> !told.add(line.getParameters()[0]));
    try {
      closer.start();
      closer.join();
    } finally {
      logger.setFilter(null);
    }

    assertThat(told).containsExactly(plain.getClass(), "planted");
  }
}
