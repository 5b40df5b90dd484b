package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
@SuppressWarnings("FutureReturnValueIgnored")
class PriorityTest extends PoolFixture {
  private final List<String> ran = new CopyOnWriteArrayList<>();
  private final PoolBuilder builder;

  PriorityTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1);
  }

  /** Ranked by the first letter of its name. */
  private record Job(String name, List<String> log)
      implements Runnable, Callable<String>, Comparable<Job> {
    @Override
    public void run() {
      log.add(name);
    }

    @Override
    public String call() {
      run();
      return name;
    }

    @Override
    public int compareTo(Job other) {
      return Character.compare(name.charAt(0), other.name.charAt(0));
    }
  }

  private Job job(String name) {
    return new Job(name, ran);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tasks_runByRank_thenByArrival_andOtherTypesLast(boolean decorated) {
    builder.priority(Job.class, Comparator.naturalOrder());
    ThreadPool pool =
        build(decorated ? builder.decorator(task -> new FutureTask<>(task, null)) : builder);
    block(pool, 1);

    CompletableFuture.runAsync(job("a-hidden"), pool);
    pool.submit((Runnable) job("c1"));
    pool.submit((Callable<String>) job("b1"));
    pool.execute(() -> ran.add("lambda"));
    pool.execute(job("b2"));
    pool.submit(job("a1"), "result").cancel(false);
    pool.submit(job("b3"), "result");
    pool.execute(job("a2"));
    gate.countDown();
    pool.close();

    assertThat(ran).containsExactly("a2", "b1", "b2", "b3", "c1", "a-hidden", "lambda");
  }

  @Test
  void theQueue_isBounded_andResizable() {
    ThreadPool pool =
        build(builder.priority(Job.class, Comparator.reverseOrder()).queueCapacity(1));
    block(pool, 1);
    pool.execute(job("a"));
    assertThatThrownBy(() -> pool.execute(job("b"))).isInstanceOf(RejectedExecutionException.class);

    pool.reconfigure(now -> now.withQueueCapacity(2));
    pool.execute(job("c"));

    assertThat(pool.shutdownNow()).containsExactly(job("c"), job("a"));
  }

  @Test
  void comparatorThatThrows_failsOnlyThatSubmission() {
    ThreadPool pool = build(builder.priority(Job.class, Comparator.naturalOrder()));
    block(pool, 1);
    pool.execute(job("b"));

    assertThatThrownBy(() -> pool.execute(job(""))).isInstanceOf(IndexOutOfBoundsException.class);
    pool.execute(job("a"));
    gate.countDown();
    pool.close();

    assertThat(ran).containsExactly("a", "b");
  }

  @Test
  void plainPriorityQueue_cannotCompareFutures_asInTheJdk() {
    for (ExecutorService pool :
        List.of(
            build(builder.queue(new PriorityBlockingQueue<>())),
            kept(new ThreadPoolExecutor(1, 1, 1, HOURS, new PriorityBlockingQueue<>())))) {
      block(pool, 1);

      assertThatThrownBy(() -> pool.submit((Runnable) job("a")))
          .isInstanceOf(ClassCastException.class);
    }
  }
}
