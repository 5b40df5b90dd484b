package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import com.google.common.util.concurrent.MoreExecutors;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
class CancellationTest extends PoolFixture {
  private final PoolBuilder builder;

  CancellationTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1).queueCapacity(4);
  }

  /** Blocks the pool's one worker, and fills its queue with futures that are then cancelled. */
  private void fillAndCancel(ExecutorService pool) {
    block(pool, 1);
    Stream.<Future<?>>of(
            pool.submit(() -> 1),
            pool.submit(() -> {}),
            pool.submit(() -> {}, 3),
            pool.submit(() -> 4))
        .forEach(future -> future.cancel(false));
  }

  @Test
  void byDefault_cancelledFuturesKeepTheirPlaces_asInTheJdk() {
    for (ExecutorService pool :
        List.of(build(builder), kept(new ThreadPoolExecutor(1, 1, 1, HOURS, new TaskQueue<>(4))))) {
      fillAndCancel(pool);

      assertThatThrownBy(() -> pool.submit(() -> 5)).isInstanceOf(RejectedExecutionException.class);
    }
  }

  static Stream<Named<UnaryOperator<PoolBuilder>>> otherOptions() {
    return Stream.of(
        named("none", builder -> builder),
        named("timing", builder -> builder.timing(Duration.ofMinutes(1))),
        named(
            "priority", builder -> builder.priority(Object.class, Comparator.comparing(any -> 0))));
  }

  @ParameterizedTest
  @MethodSource("otherOptions")
  void removeOnCancel_freesThePlaceAtOnce(UnaryOperator<PoolBuilder> options) throws Exception {
    ThreadPool pool = build(options.apply(builder).removeOnCancel(true));
    fillAndCancel(pool);
    assertThat(pool.getQueue()).isEmpty();

    Future<Integer> fifth = pool.submit(() -> {}, 5);
    gate.countDown();
    assertThat(fifth.get()).isEqualTo(5);
    pool.close();
    assertThat(pool.snapshot().submitted()).isEqualTo(6);
  }

  @ParameterizedTest
  @MethodSource("otherOptions")
  void removeOnCancel_dropsOtherFuturesBeforeItRejects(UnaryOperator<PoolBuilder> options) {
    ThreadPool pool = build(options.apply(builder).removeOnCancel(true));
    fillAndCancel(MoreExecutors.listeningDecorator(pool));

    block(pool, 4);

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.snapshot().rejected()).isOne();
    assertThat(pool.snapshot().submitted()).isEqualTo(9);
  }

  @Test
  void cancellingTheLastTaskAfterShutdown_terminatesThePool() {
    ThreadPool pool = kept(builder.removeOnCancel(true).threadFactory(worker -> null).build());
    Future<?> last = pool.submit(() -> {});
    pool.shutdown();
    assertThat(pool.isTerminated()).isFalse();

    last.cancel(false);

    assertThat(pool.isTerminated()).isTrue();
  }
}
