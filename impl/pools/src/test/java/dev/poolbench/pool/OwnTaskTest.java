package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With timing and a decorator on, callers still see only their own tasks. */
class OwnTaskTest extends PoolFixture {
  private static final ThreadLocal<String> CONTEXT = new ThreadLocal<>();

  private final List<Runnable> hooked = new CopyOnWriteArrayList<>();
  private final List<Runnable> rejected = new ArrayList<>();
  private final ThreadPool pool =
      kept(
          new CasThreadPool(
              ThreadPool.builder()
                  .size(1)
                  .queueCapacity(3)
                  .timing(Duration.ofMinutes(1))
                  .decorator(OwnTaskTest::withContext)
                  .policy((task, full) -> rejected.add(task))) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
              hooked.add(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
              hooked.add(task);
            }
          });

  private static Runnable withContext(Runnable task) {
    String captured = CONTEXT.get();
    return () -> {
      CONTEXT.set(captured);
      task.run();
    };
  }

  @Test
  void decoratorCarriesContext_andHooksSeeTheTask() throws Exception {
    FutureTask<String> task = new FutureTask<>(CONTEXT::get);
    CONTEXT.set("request 7");
    pool.execute(task);
    pool.close();

    assertThat(task.get()).isEqualTo("request 7");
    assertThat(hooked).containsExactly(task, task);
  }

  @Test
  void queueRemovePurgeRejectionAndShutdownNow_seeTheTask() {
    block(pool, 1);
    List<FutureTask<Integer>> tasks =
        Stream.generate(() -> new FutureTask<>(() -> 1)).limit(4).toList();
    tasks.forEach(pool::execute);
    assertThat(rejected).containsExactly(tasks.get(3));
    assertThat(pool.getQueue()).containsExactlyElementsOf(tasks.subList(0, 3));

    assertThat(pool.remove(tasks.get(1))).isTrue();
    tasks.get(0).cancel(false);
    pool.purge();
    assertThat(pool.shutdownNow()).containsExactly(tasks.get(2));
  }
}
