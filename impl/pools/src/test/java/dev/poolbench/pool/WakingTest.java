package dev.poolbench.pool;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short tasks leave most workers asleep, and that must end as soon as the tasks block. */
class WakingTest extends PoolFixture {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 17, 200})
  void asManyTasksAsWorkers_meet_inTheMiddleOfABurst(int workers) {
    for (Variant variant : Variant.values()) {
      meet(build(ThreadPool.builder().variant(variant).size(workers).queue(new TaskQueue<>())));
      meet(build(ThreadPool.builder().variant(variant).size(workers).queue(new LaneQueue<>())));
    }
    Stream.of(new TaskQueue<Runnable>(), new LinkedBlockingQueue<Runnable>())
        .map(queue -> kept(new ThreadPoolExecutor(workers, workers, 0, TimeUnit.SECONDS, queue)))
        .forEach(WakingTest::meet);
  }

  private static void meet(ThreadPoolExecutor pool) {
    pool.prestartAllCoreThreads();
    for (int round = 0; round < 3; round++) {
      CountDownLatch absent = new CountDownLatch(pool.getCorePoolSize());
      for (int member = 0; member < pool.getCorePoolSize(); member++) {
        for (int i = 0; i < 20_000 / pool.getCorePoolSize(); i++) {
          pool.execute(() -> {});
        }
        pool.execute(
            () -> {
              absent.countDown();
              pass(absent);
            });
      }
      eventually(() -> absent.getCount() == 0);
    }
    pool.shutdown();
  }
}
