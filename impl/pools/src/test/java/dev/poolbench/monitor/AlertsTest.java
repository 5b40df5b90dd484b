package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertsTest extends PoolFixture {
  private final ThreadPool pool =
      build(
          ThreadPool.builder()
              .size(1)
              .queueCapacity(2)
              .timing(Duration.ofMillis(600))
              .policy(Rejections.discard(task -> {})));
  private final Alerts alerts = Alerts.on(pool).every(Duration.ofMillis(1));
  private final Queue<Alert> heard = new ConcurrentLinkedQueue<>();

  @Test
  void everyKind_isRaised_andRecovers_thoughTheCallbackThrows() {
    alerts
        .queueUse(1)
        .busyShare(1)
        .rejections(1)
        .slowWaits(Duration.ofNanos(1))
        .start(
            alert -> {
              Thread.currentThread().setUncaughtExceptionHandler((thread, planted) -> {});
              heard.add(alert);
              fail();
            });
    block(pool, 4);
    eventually(() -> heard.stream().filter(alert -> !alert.recovered()).count() == 4);
    gate.countDown();

    eventually(() -> heard.size() == 8);
    assertThat(heard)
        .filteredOn(Alert::recovered)
        .extracting(Alert::kind)
        .containsExactlyInAnyOrderElementsOf(EnumSet.complementOf(EnumSet.of(Alert.Kind.STUCK)));
  }

  @Test
  void stuckTask_isReportedOnceForEachRun_withItsStack() {
    Semaphore release = new Semaphore(0);
    Runnable task = release::acquireUninterruptibly;
    alerts.stuck(Duration.ofMillis(10)).start(heard::add);
    pool.execute(task);
    pool.execute(task);
    try {
      for (int run = 1; run <= 2; run++) {
        int expected = run;
        eventually(
            () -> heard.size() >= expected && pool.snapshot().oldestRunning().toMillis() > 100);
        assertThat(heard).hasSize(run);
        release.release();
      }
    } finally {
      release.release(2);
    }

    assertThat(heard)
        .allSatisfy(
            alert -> {
              assertThat(alert.task().orElseThrow().task()).isSameAs(task);
              assertThat(alert.value()).isGreaterThanOrEqualTo(10);
              assertThat(alert.stack())
                  .map(StackTraceElement::getMethodName)
                  .contains("runOneTask");
            });
  }

  @Test
  void stuckCallback_doesNotHoldUpThePool() {
    CountDownLatch stuck = new CountDownLatch(1);
    alerts
        .busyShare(1)
        .start(
            alert -> {
              heard.add(alert);
              pass(stuck);
            });
    block(pool, 3);
    eventually(() -> !heard.isEmpty());

    gate.countDown();
    pool.close();
    assertThat(pool.snapshot().completed()).isEqualTo(3);
    stuck.countDown();
  }

  @Test
  void poolThatStartsNothing_hasSlowWaits() {
    alerts.slowWaits(Duration.ofMillis(700)).start(heard::add);
    block(pool, 2);

    eventually(() -> !heard.isEmpty());
    assertThat(heard.element().recovered()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void watcher_isADaemon_survivesAnInterrupt_andEndsWithItsWatchOrPool(boolean closeThePool) {
    Queue<Thread> watchers = new ConcurrentLinkedQueue<>();
    Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();
    Alerts.Watch watch =
        alerts
            .slowWaits(Duration.ofMillis(2))
            .coolDown(Duration.ZERO)
            .start(
                alert -> {
                  Thread self = Thread.currentThread();
                  self.setUncaughtExceptionHandler((thread, planted) -> uncaught.add(planted));
                  if (closeThePool || heard.isEmpty()) {
                    self.interrupt();
                  }
                  heard.add(alert);
                  watchers.add(self);
                  fail();
                });
    block(pool, 2);
    eventually(() -> uncaught.size() >= 2);
    assertThat(heard.element().threshold()).isEqualTo(2);
    assertThat(watchers.element().isDaemon()).isTrue();

    if (closeThePool) {
      pool.shutdownNow();
    } else {
      watch.close();
    }

    eventually(() -> !watchers.element().isAlive());
  }

  @Test
  void badArguments_areRefused() {
    Duration negative = Duration.ofNanos(-1);
    Stream.<Runnable>of(
            () -> alerts.busyShare(0),
            () -> alerts.rejections(0),
            () -> alerts.every(Duration.ZERO),
            () -> alerts.every(negative),
            () -> alerts.coolDown(negative),
            () -> alerts.start(heard::add),
            () ->
                Alerts.on(build(ThreadPool.builder().queue(new SynchronousQueue<>()))).queueUse(1))
        .forEach(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
  }

  @Test
  void thresholdThatCouldNeverFire_isRefused() {
    Alerts plain = Alerts.on(build(ThreadPool.builder().queueCapacity(Integer.MAX_VALUE)));

    assertThatThrownBy(() -> plain.queueUse(0.8)).hasMessageContaining("capacity");
    assertThatThrownBy(() -> plain.slowWaits(Duration.ofSeconds(1))).hasMessageContaining("timing");
    assertThatThrownBy(() -> plain.busyShare(80)).hasMessageContaining("at most 1");
  }
}
