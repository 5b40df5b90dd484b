package dev.poolbench.apps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.poolbench.pool.ThreadPool;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;

/** Whoever made a call hears that it was dropped. Boot's executor has no such settings. */
@Timeout(60)
class DropsTest {
  private static final String MAIL = "poolbench.pools.mail.";

  private final Semaphore release = new Semaphore(0);
  private final PrintStream console = System.out;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeEach
  void captureTheLog() {
    System.setOut(new PrintStream(log, true, UTF_8));
  }

  @AfterEach
  void restore() {
    System.setOut(console);
    release.release(2);
  }

  private ConfigurableApplicationContext startBusy(String... properties) {
    var context = Contender.OURS.start(Jobs.class, properties);
    ThreadPool pool = context.getBean(ThreadPool.class);
    pool.execute(release::acquireUninterruptibly);
    pool.execute(release::acquireUninterruptibly);
    await().until(release::getQueueLength, waiting -> waiting == 2);
    return context;
  }

  private static List<CompletableFuture<?>> callEachWay(ConfigurableApplicationContext context)
      throws Exception {
    Jobs jobs = context.getBean(Jobs.class);
    var executor = context.getBean("applicationTaskExecutor", AsyncTaskExecutor.class);
    return List.of(
        jobs.callOnMail(),
        jobs.call(() -> "ran"),
        executor.submitCompletable(() -> "ran"),
        executor.submitCompletable(() -> {}));
  }

  private static void awaitFailure(List<CompletableFuture<?>> calls) {
    await()
        .dontCatchUncaughtExceptions()
        .until(() -> calls.stream().allMatch(CompletableFuture::isCompletedExceptionally));
  }

  @ParameterizedTest
  @ValueSource(strings = {"max-wait=1ms", "policy=discard", "policy=discard-oldest"})
  void voidCall_isLogged(String setting) {
    int capacity = setting.startsWith("policy") ? 1 : 2;
    try (var context = startBusy(MAIL + setting, MAIL + "queue-capacity=" + capacity)) {
      context.getBean(Jobs.class).runOnMail(() -> {});
      context.getBean(Jobs.class).run(() -> {});
      Jobs.work(5);
      release.release(2);
    }
    assertThat(log.toString(UTF_8)).contains("dropped a task");
  }

  @Test
  void future_failsWhenItIsStale() throws Exception {
    try (var context = startBusy(MAIL + "max-wait=1ms")) {
      var calls = callEachWay(context);
      Jobs.work(5);
      release.release(2);
      awaitFailure(calls);
    }
  }

  @Test
  void future_failsAtTheShutdownTimeout() throws Exception {
    List<CompletableFuture<?>> calls;
    try (var context = startBusy(MAIL + "shutdown-timeout=0")) {
      calls = callEachWay(context);
    }
    assertThat(calls).allMatch(CompletableFuture::isCompletedExceptionally);
  }

  static class BrokenDecorator {
    @Bean
    TaskDecorator broken() {
      return task ->
          () -> {
            throw new IllegalStateException("planted");
          };
    }

    @Bean
    Thread.UncaughtExceptionHandler quiet() {
      return (thread, failure) -> {};
    }
  }

  @Test
  void future_failsWhenItsDecoratorThrows() throws Exception {
    try (var context =
        Contender.OURS.start(
            BrokenDecorator.class,
            MAIL + "decorator=broken",
            MAIL + "uncaught-exception-handler=quiet")) {
      awaitFailure(callEachWay(context));
    }
  }

  @Test
  void sizingDecision_isLogged() {
    try (var context =
        Contender.OURS.start(
            Jobs.class,
            "poolbench.pools.auto.auto-size=true",
            "poolbench.pools.auto.max-size=4",
            "logging.level.dev.poolbench=info")) {
      assertThat(context.containsBean("auto")).isTrue();
      await().until(() -> log.toString(UTF_8), text -> text.matches("(?s).*'auto'.*STARTED.*"));
    }
  }
}
