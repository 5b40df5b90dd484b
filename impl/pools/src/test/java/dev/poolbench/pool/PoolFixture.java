package dev.poolbench.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/** Pools that are stopped after each test, and tasks that hold their workers. */
public abstract class PoolFixture {
  protected final CountDownLatch gate = new CountDownLatch(1);
  protected final AtomicInteger started = new AtomicInteger();
  private final List<ExecutorService> pools = new ArrayList<>();

  protected <P extends ExecutorService> P kept(P pool) {
    pools.add(pool);
    return pool;
  }

  protected ThreadPool build(PoolBuilder builder) {
    return kept(builder.uncaughtExceptionHandler((thread, planted) -> {}).build());
  }

  /** Submits tasks that wait at the gate. */
  protected void block(Executor pool, int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(
          () -> {
            started.incrementAndGet();
            pass(gate);
          });
    }
  }

  protected void awaitStarted(int tasks) {
    eventually(() -> started.get() == tasks);
  }

  protected static void pass(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  protected static void eventually(Callable<Boolean> condition) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofSeconds(20))
        .until(condition);
  }

  protected static void fail() {
    throw new IllegalStateException("planted");
  }

  @AfterEach
  protected void stopPools() {
    gate.countDown();
    pools.forEach(ExecutorService::shutdownNow);
    eventually(() -> pools.stream().allMatch(ExecutorService::isTerminated));
  }
}
