package dev.poolbench.monitor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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
        .containsExactlyInAnyOrder(Alert.Kind.values());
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

  @Test
  void coolDown_silencesRepeatsAndFlapping() {
    AlertRule rule = new AlertRule(Alert.Kind.QUEUE_USE, 0.5, 4);
    int[] depths = {9, 9, 0, 9, 9, 9, 9, 9, 9, 0, 0};

    assertThat(
            IntStream.range(0, depths.length)
                .mapToObj(
                    time -> {
                      Snapshot now =
                          new Snapshot(
                              Snapshot.State.RUNNING,
                              1,
                              1,
                              1,
                              1,
                              1,
                              depths[time],
                              10,
                              0,
                              0,
                              0,
                              0,
                              Optional.empty());
                      return rule.check(now, now, time)
                          .map(alert -> alert.recovered() ? "r" : "A")
                          .orElse(".");
                    })
                .collect(joining()))
        .isEqualTo("A.r.A...Ar.");
  }

  @Test
  void thresholdThatCouldNeverFire_isRefused() {
    Alerts plain = Alerts.on(build(ThreadPool.builder().queueCapacity(Integer.MAX_VALUE)));

    assertThatThrownBy(() -> plain.queueUse(0.8)).hasMessageContaining("capacity");
    assertThatThrownBy(() -> plain.slowWaits(Duration.ofSeconds(1))).hasMessageContaining("timing");
    assertThatThrownBy(() -> plain.busyShare(80)).hasMessageContaining("at most 1");
  }
}
