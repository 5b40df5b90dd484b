package dev.poolbench.sizer.load;

import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Pools that a comparison must outlive. All tasks are due at once. */
@Timeout(30)
class FinishWithinTest {
  private static final long MILLISECOND = 1_000_000;

  private final ExecutorService oneWorker = Executors.newFixedThreadPool(1);

  @AfterEach
  void stop() throws InterruptedException {
    oneWorker.shutdown();
    assertThat(oneWorker.awaitTermination(20, SECONDS)).as("no task is left hanging").isTrue();
  }

  private static OpenLoop loop(Executor pool, int tasks, Runnable task) {
    return new OpenLoop(
            List.of(pool),
            Stream.generate(() -> new Arrival<>(0, 0, task)).limit(tasks).iterator(),
            Ticker.SYSTEM)
        .sendFor(Duration.ofMillis(20));
  }

  @Test
  void backlogOfAnHour_isCutShort() {
    OpenLoop.Ending ending =
        loop(oneWorker, 100_000, new Work(0, 36 * MILLISECOND))
            .finishWithin(Duration.ofMillis(500));

    assertThat(ending.overdue()).isGreaterThan(99_000);
    assertThat(ending.deadlocked()).isFalse();
  }

  @Test
  void tasksThatAreDroppedWithoutAWord_countAsRefused() {
    OpenLoop.Ending ending = loop(task -> {}, 7, () -> {}).finishWithin(Duration.ofMillis(50));

    assertThat(ending.groups().get(0).refused()).isEqualTo(7);
  }

  @Test
  void requestThatWaitsForItsChildOnOneWorker_isADeadlock_andIsFreed() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    PoolRequest request =
        pool ->
            runAsync(
                () -> {
                  started.countDown();
                  runAsync(() -> {}, pool).join();
                },
                pool);
    OpenLoop loop = loop(oneWorker, 3, request);
    started.await();

    assertThat(loop.finishWithin(Duration.ofMillis(100)).deadlocked()).isTrue();
  }

  @Test
  void requestThatIsOnlySlow_isNoDeadlock() {
    Work work = new Work(0, 20 * MILLISECOND);
    PoolRequest fanOut =
        pool ->
            CompletableFuture.allOf(
                Stream.generate(() -> runAsync(work, pool))
                    .limit(100)
                    .toArray(CompletableFuture<?>[]::new));

    assertThat(loop(oneWorker, 1, fanOut).finishWithin(Duration.ofSeconds(1)).deadlocked())
        .isFalse();
  }

  @Test
  void request_holdsWorkersForAllItsTasks_andIsLostIfOneIsRejected() {
    Work work = new Work(0, 10 * MILLISECOND);
    PoolRequest request =
        pool -> CompletableFuture.allOf(runAsync(work, pool), runAsync(work, pool));
    Executor full =
        task -> {
          throw new RejectedExecutionException();
        };

    LoadResult served =
        loop(task -> new Thread(task).start(), 1, request).finish(Duration.ofSeconds(20));

    assertThat(served.service().getMaxValue()).isGreaterThanOrEqualTo(20 * MILLISECOND);
    OpenLoop.Ending refused = loop(full, 2, request).finishWithin(Duration.ofMillis(50));
    assertThat(refused.groups().get(0).refused()).isEqualTo(2);
    assertThat(refused.deadlocked()).isFalse();
  }
}
