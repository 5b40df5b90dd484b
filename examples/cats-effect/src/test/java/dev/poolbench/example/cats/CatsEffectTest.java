package dev.poolbench.example.cats;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class CatsEffectTest {
  @Test
  void pool_runsTasksOnItsWorkers_whichEndWithIt() throws Exception {
    ExecutorService pool =
        new CatsEffect().create(new PoolConfig(2, 2, new LinkedBlockingQueue<>()));

    Thread worker =
        CompletableFuture.runAsync(() -> {}, pool)
            .thenApplyAsync(done -> Thread.currentThread(), pool)
            .get(30, SECONDS);
    pool.shutdown();

    assertThat(worker.getName()).startsWith("cats-effect");
    assertThat(pool.awaitTermination(30, SECONDS)).isTrue();
    assertThat(worker.isAlive()).isFalse();
  }
}
