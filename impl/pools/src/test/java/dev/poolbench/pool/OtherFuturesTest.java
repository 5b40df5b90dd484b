package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RecursiveAction;
import org.junit.jupiter.api.Test;

/** Futures that are not the builder's own. */
class OtherFuturesTest extends PoolFixture {
  private final ThreadPool pool = build(ThreadPool.builder().size(1).queueCapacity(10_000));

  @SuppressWarnings("serial")
  private static final class QuietAction extends RecursiveAction implements Runnable {
    @Override
    protected void compute() {
      fail();
    }

    @Override
    public void run() {
      quietlyInvoke();
    }
  }

  /** So many, because a worker now and then notes a class of tasks that it need not inspect. */
  @Test
  void failureOfAGuavaFuture_isCounted_everyTime() {
    ListeningExecutorService guava = MoreExecutors.listeningDecorator(pool);
    for (int i = 0; i < 3000; i++) {
      var unused = guava.submit(PoolFixture::fail);
    }
    pool.close();

    assertThat(pool.snapshot().failed()).isEqualTo(3000);
  }

  @Test
  void failureOfAForkJoinTask_isCounted() {
    pool.execute(new QuietAction());
    pool.close();

    assertThat(pool.snapshot().failed()).isOne();
  }

  @Test
  void poolFromTheJdksConstructor_makesTheJdksFutures() {
    ThreadPool plain = kept(new CasThreadPool(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()));

    assertThat(plain.submit(() -> {}).getClass()).isEqualTo(FutureTask.class);
  }
}
