package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BuilderTest extends PoolFixture {
  @Test
  void defaults_areTheCasPoolWithABoundedTaskQueue() {
    ThreadPool pool = build(ThreadPool.builder());

    assertThat(pool).isInstanceOf(CasThreadPool.class);
    assertThat(pool.getQueue()).isInstanceOf(TaskQueue.class);
    assertThat(pool.getQueue().remainingCapacity()).isEqualTo(1024);
  }

  @ParameterizedTest
  @EnumSource
  void threads_areAsDescribed(Variant variant) throws Exception {
    CompletableFuture<Thread> died = new CompletableFuture<>();
    kept(ThreadPool.builder()
            .variant(variant)
            .name("100% mail")
            .daemon(true)
            .uncaughtExceptionHandler((thread, e) -> died.complete(thread))
            .build())
        .execute(PoolFixture::fail);

    assertThat(died.get(20, SECONDS).getName()).isEqualTo("100% mail-1");
    assertThat(died.get().isDaemon()).isTrue();
  }

  static Stream<Arguments> senseless() {
    PoolBuilder used = ThreadPool.builder().queue(new TaskQueue<>());
    used.build().close();
    return Stream.of(
        Arguments.of(
            ThreadPool.builder().sizes(1, 8).queue(new LinkedBlockingQueue<>()),
            "never be reached"),
        Arguments.of(ThreadPool.builder().sizes(3, 2), "core"),
        Arguments.of(ThreadPool.builder().queueCapacity(0), "positive"),
        Arguments.of(ThreadPool.builder().queueCapacity(5).queue(new TaskQueue<>()), "not both"),
        Arguments.of(
            ThreadPool.builder().queue(new ArrayBlockingQueue<>(5)).timing(Duration.ofMinutes(1)),
            "TaskQueue"),
        Arguments.of(
            ThreadPool.builder()
                .queue(new SynchronousQueue<>())
                .policy(new ThreadPoolExecutor.DiscardOldestPolicy()),
            "stack"),
        Arguments.of(
            ThreadPool.builder().keepAlive(Duration.ZERO).coreThreadsTimeOut(true), "keep-alive"),
        Arguments.of(used, "already belongs"));
  }

  @ParameterizedTest
  @MethodSource("senseless")
  void settingsThatCannotMeanWhatTheySay_areRefused(PoolBuilder builder, String reason) {
    assertThatThrownBy(builder::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }
}
