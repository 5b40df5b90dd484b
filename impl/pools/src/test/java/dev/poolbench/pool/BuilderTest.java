package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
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
    Future<?> future = pool.submit(() -> {});
    assertThat(future).isInstanceOf(FutureTask.class);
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

    return Stream.of(
        Arguments.of(
            ThreadPool.builder().sizes(1, 8).queue(new LinkedBlockingQueue<>()),
            "never be reached"),
        Arguments.of(ThreadPool.builder().sizes(3, 2), "core"),
        Arguments.of(ThreadPool.builder().queueCapacity(-1), "negative"),
        Arguments.of(
            ThreadPool.builder().queueCapacity(0).priority(String.class, String::compareTo),
            "no task waits"),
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
        Arguments.of(ThreadPool.builder().name(" "), "blank"),
        Arguments.of(ThreadPool.builder().timing(Duration.ZERO), "window"),
        Arguments.of(ThreadPool.builder().timing(Duration.ofSeconds(-1)), "window"),
        Arguments.of(
            ThreadPool.builder().sizes(0, 2).queueCapacity(Integer.MAX_VALUE), "never be reached"),
        Arguments.of(
            ThreadPool.builder().queue(new ArrayBlockingQueue<>(5)).decorator(task -> task),
            "TaskQueue"),
        Arguments.of(
            ThreadPool.builder()
                .queue(new TaskQueue<>())
                .priority(Object.class, Comparator.comparing(any -> 0)),
            "not both"),
        Arguments.of(
            ThreadPool.builder().threadFactory(Thread::new).name("mail"), "thread factory"),
        Arguments.of(
            ThreadPool.builder().threadFactory(Thread::new).daemon(true), "thread factory"),
        Arguments.of(
            ThreadPool.builder().threadFactory(Thread::new).cleanThreads(true), "thread factory"),
        Arguments.of(
            ThreadPool.builder().threadFactory(Thread::new).uncaughtExceptionHandler((t, e) -> {}),
            "thread factory"),
        Arguments.of(ThreadPool.builder().size(0), "maximum"));
  }

  @ParameterizedTest
  @MethodSource("senseless")
  void settingsThatCannotMeanWhatTheySay_areRefused(PoolBuilder builder, String reason) {
    assertThatThrownBy(builder::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void subclassOfAnotherVariant_isRefused() {
    assertThatThrownBy(() -> new CasThreadPool(ThreadPool.builder().variant(Variant.LOCK)) {})
        .hasMessageContainingAll("LOCK", "CasThreadPool");
  }

  @Test
  void builder_canBeUsedAgain_withAQueueOfItsOwnOrANewOne() {
    PoolBuilder builder =
        ThreadPool.builder().sizes(0, 1).keepAlive(Duration.ofSeconds(3)).coreThreadsTimeOut(true);

    assertThat(build(builder).getQueue()).isNotSameAs(build(builder).getQueue());
    assertThat(build(builder.queue(new TaskQueue<>())).allowsCoreThreadTimeOut()).isTrue();
    assertThat(build(builder.queue(new TaskQueue<>())).getKeepAliveTime(SECONDS)).isEqualTo(3);
    assertThatIllegalArgumentException()
        .isThrownBy(builder::build)
        .withMessageContaining("already belongs");
  }
}
