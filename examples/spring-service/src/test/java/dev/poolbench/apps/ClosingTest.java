package dev.poolbench.apps;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.annotation.PreDestroy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Applications that still have work, or make more, while their context closes. */
@Timeout(60)
class ClosingTest {
  private static final String[] AWAIT_TERMINATION = {
    "spring.task.execution.shutdown.await-termination=true",
    "spring.task.execution.shutdown.await-termination-period=30s"
  };

  private static void awaitClosing(ConfigurableApplicationContext context) {
    await().dontCatchUncaughtExceptions().until(context::isClosed);
  }

  @EnableScheduling
  static class Nightly {
    final CountDownLatch underWay = new CountDownLatch(1);
    final AtomicInteger ran = new AtomicInteger();
    @Autowired Jobs jobs;
    @Autowired ConfigurableApplicationContext context;

    @Scheduled(initialDelay = 0)
    void job() throws Exception {
      underWay.countDown();
      awaitClosing(context);
      for (int i = 0; i < 10; i++) {
        Jobs.work(20);
        jobs.call(ran::incrementAndGet).get(20, SECONDS);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void scheduledJobUnderWay_hasAllItsCallsRun(Contender executor) throws Exception {
    Nightly nightly;
    try (var context = executor.start(Nightly.class)) {
      nightly = context.getBean(Nightly.class);
      nightly.underWay.await();
    }
    assertThat(nightly.ran).hasValue(10);
  }

  @ParameterizedTest
  @EnumSource
  void underLoad_theBacklogRuns(Contender executor) {
    AtomicInteger ran = new AtomicInteger();
    try (var context = executor.start(Jobs.class, AWAIT_TERMINATION)) {
      for (int i = 0; i < 200; i++) {
        context
            .getBean(Jobs.class)
            .run(
                () -> {
                  Jobs.work(2);
                  ran.incrementAndGet();
                });
      }
    }
    assertThat(ran).hasValue(200);
  }

  static class LastWords implements SmartLifecycle {
    final List<String> ran = new CopyOnWriteArrayList<>();
    @Autowired Jobs jobs;

    @Autowired
    @Qualifier("applicationTaskExecutor")
    Executor executor;

    private Runnable say(String word) {
      return () -> {
        Jobs.work(50);
        ran.add(word);
      };
    }

    @EventListener(ContextClosedEvent.class)
    void closed() {
      jobs.run(say("event"));
    }

    @Override
    public void stop() {
      jobs.run(say("stop"));
    }

    @PreDestroy
    void destroy() {
      jobs.run(say("async"));
      executor.execute(say("execute"));
    }

    @Override
    public void start() {}

    @Override
    public boolean isRunning() {
      return true;
    }

    @Override
    public int getPhase() {
      return 0;
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatIsSubmittedAtEachStepOfClosing_runs(Contender executor) {
    LastWords words;
    try (var context = executor.start(LastWords.class, AWAIT_TERMINATION)) {
      words = context.getBean(LastWords.class);
    }
    assertThat(words.ran).containsExactlyInAnyOrder("event", "stop", "async", "execute");
  }

  static class Database {
    volatile boolean open = true;

    @PreDestroy
    void disconnect() {
      open = false;
    }
  }

  static class Flusher {
    final CompletableFuture<Boolean> databaseWasOpen = new CompletableFuture<>();
    @Autowired Jobs jobs;
    @Autowired Database database;

    @PreDestroy
    void flush() {
      jobs.runOnMail(
          () -> {
            Jobs.work(100);
            databaseWasOpen.complete(database.open);
          });
    }
  }

  /** Only the bean's definition says that {@code shutdown} destroys it. */
  public static class Connection {
    volatile boolean open = true;

    public void shutdown() {
      open = false;
    }
  }

  static class ConnectionUser {
    final CompletableFuture<Boolean> wasOpen = new CompletableFuture<>();
    @Autowired Jobs jobs;
    @Autowired Connection connection;

    @Bean
    static Connection connection() {
      return new Connection();
    }

    @PreDestroy
    void flush() {
      jobs.runOnMail(
          () -> {
            Jobs.work(100);
            wasOpen.complete(connection.open);
          });
    }
  }

  @Test
  void taskFromPreDestroy_endsBeforeAnInferredDestroyMethodRuns() {
    ConnectionUser user;
    try (var context = Contender.OURS.start(Jobs.app().sources(ConnectionUser.class))) {
      user = context.getBean(ConnectionUser.class);
    }
    assertThat(user.wasOpen).isCompletedWithValue(true);
  }

  @ParameterizedTest
  @EnumSource
  void awaitTerminationWithoutAPeriod_finishesTheQueue_pastThePhaseTimeout(Contender contender) {
    AtomicInteger ran = new AtomicInteger();
    try (var context =
        contender.start(
            Jobs.class,
            "spring.task.execution.shutdown.await-termination=true",
            "spring.lifecycle.timeout-per-shutdown-phase=20ms")) {
      for (int i = 0; i < 12; i++) {
        context
            .getBean(Jobs.class)
            .run(
                () -> {
                  Jobs.work(50);
                  ran.incrementAndGet();
                });
      }
    }
    await().dontCatchUncaughtExceptions().until(() -> ran.get() == 12);
  }

  @Test
  void taskFromPreDestroy_endsBeforeTheNextBeanIsDestroyed() {
    Flusher flusher;
    try (var context = Contender.OURS.start(Jobs.app().sources(Database.class, Flusher.class))) {
      flusher = context.getBean(Flusher.class);
    }
    assertThat(flusher.databaseWasOpen).isCompletedWithValue(true);
  }

  @Test
  void idlePool_staysOpenPastItsTimeout_forAnotherPoolsTask() {
    CompletableFuture<String> inner = new CompletableFuture<>();
    try (var context =
        Contender.OURS.start(Jobs.class, "poolbench.pools.audit.shutdown-timeout=500ms")) {
      Executor audit = context.getBean("audit", Executor.class);
      context
          .getBean(Jobs.class)
          .run(
              () -> {
                awaitClosing(context);
                Jobs.work(700);
                audit.execute(() -> inner.complete("ran"));
              });
    }
    assertThat(inner).isCompletedWithValue("ran");
  }

  @ParameterizedTest
  @EnumSource
  void bootsTimeoutForAPhase_endsTheWait(Contender executor) throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    CompletableFuture<Boolean> blocked;
    try (var context =
        executor.start(Jobs.class, "spring.lifecycle.timeout-per-shutdown-phase=100ms")) {
      blocked =
          context
              .getBean(Jobs.class)
              .call(
                  () -> {
                    started.countDown();
                    return new CountDownLatch(1).await(8, SECONDS);
                  });
      started.await();
    }
    await().until(blocked::isCompletedExceptionally);
  }
}
