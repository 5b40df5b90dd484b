package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A decorator whose wrapper throws. */
@ParameterizedClass
@EnumSource(Variant.class)
class DecoratorTest extends PoolFixture {
  private final PoolBuilder builder;

  DecoratorTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1).decorator(task -> PoolFixture::fail);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void beforeTheTask_endsItsFuture_andCountsOnce(boolean timed) {
    ThreadPool pool = build(timed ? builder.timing(Duration.ofMinutes(1)) : builder);

    Future<Integer> ours = pool.submit(() -> 1);
    Future<Integer> guavas = MoreExecutors.listeningDecorator(pool).submit(() -> 2);
    pool.close();

    assertThatThrownBy(() -> ours.get(0, SECONDS)).hasRootCauseMessage("planted");
    assertThat(guavas).isCancelled();
    assertThat(pool.snapshot().failed()).isEqualTo(2);
  }

  @Test
  void afterTheTask_leavesItsResult() throws Exception {
    builder.decorator(
        task ->
            () -> {
              task.run();
              fail();
            });
    ThreadPool pool = build(builder);

    Future<Integer> future = pool.submit(() -> 1);
    pool.close();

    assertThat(future.get()).isOne();
    assertThat(pool.snapshot().failed()).isOne();
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored")
  void beforeAHiddenFuture_doesNotPassItOffAsComplete() {
    ThreadPool pool = build(builder);
    ExecutorCompletionService<Integer> completions = new ExecutorCompletionService<>(pool);

    completions.submit(() -> 1);
    pool.close();

    assertThat(completions.poll()).isNull();
    assertThat(pool.snapshot().failed()).isOne();
  }

  @Test
  void withTimingAlone_aFutureThatThrows_isLeftAsItIs() {
    ThreadPool pool = build(ThreadPool.builder().timing(Duration.ofMinutes(1)));
    FutureTask<Integer> throwing =
        new FutureTask<>(() -> 1) {
          @Override
          public void run() {
            fail();
          }
        };

    pool.execute(throwing);
    pool.close();

    assertThat(throwing).isNotDone();
  }
}
