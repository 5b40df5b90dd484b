package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An interrupted {@code close()} hands its waiting tasks to nobody. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CloseTest extends PoolFixture {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  @ParameterizedTest
  @EnumSource(Variant.class)
  void interrupted_endsEveryQueuedFuture(Variant variant) {
    ThreadPool pool =
        build(ThreadPool.builder().variant(variant).size(1).decorator(CloseTest::asAnn));
    block(pool, 1);
    FutureTask<Void> throwsWhenCancelled =
        new FutureTask<>(() -> null) {
          @Override
          protected void done() {
            fail();
          }
        };
    pool.execute(throwsWhenCancelled);
    Future<?> submitted = pool.submit(() -> {});
    CompletableFuture<String> hidden = CompletableFuture.supplyAsync(CloseTest::situation, pool);
    Future<String> wrapped = new ExecutorCompletionService<String>(pool).submit(() -> "ran");

    closeInterrupted(pool);

    assertThat(throwsWhenCancelled).isCancelled();
    assertThat(submitted).isCancelled();
    assertThat(hidden).isCompletedWithValue("ann, interrupted");
    assertThat(wrapped).isDone();
  }

  @Test
  void interrupted_leavesHiddenFuturesTheirWorkers_sinceOneMayWaitForAnother() {
    ThreadPool pool = build(ThreadPool.builder().size(2));
    block(pool, 2);
    CompletableFuture<Void> second = new CompletableFuture<>();
    CompletableFuture<Void> first = CompletableFuture.runAsync(second::join, pool);
    assertThat(second.completeAsync(() -> null, pool)).isNotDone();

    closeInterrupted(pool);

    assertThat(first).isCompleted();
  }

  @Test
  void interrupted_withTheJdksConstructor_leavesFuturesAsTheJdkDoes() {
    ThreadPool pool = kept(new CasThreadPool(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()));
    block(pool, 1);
    Future<?> queued = pool.submit(() -> {});

    closeInterrupted(pool);

    assertThat(queued).isNotDone();
  }

  private static void closeInterrupted(ThreadPool pool) {
    Thread.currentThread().interrupt();
    pool.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(pool.isTerminated()).isTrue();
  }

  private static String situation() {
    return USER.get() + (Thread.currentThread().isInterrupted() ? ", interrupted" : "");
  }

  private static Runnable asAnn(Runnable task) {
    return () -> {
      USER.set("ann");
      task.run();
      USER.remove();
    };
  }
}
