package dev.poolbench.micrometer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.reject.Rejections;
import dev.poolbench.tune.AutoSize;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadPoolMetricsTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final ThreadPool pool =
      ThreadPool.builder()
          .size(1)
          .queueCapacity(1)
          .policy(Rejections.discard())
          .timing(Duration.ofMinutes(1))
          .decorator(ContextPropagation.decorator())
          .build();

  @AfterEach
  void stop() {
    pool.shutdownNow();
  }

  private static List<String> idsIn(MeterRegistry registry) {
    return registry.getMeters().stream()
        .map(Meter::getId)
        .map(id -> id.getName() + id.getTags() + id.getType() + id.getBaseUnit())
        .toList();
  }

  private double value(String name) {
    return registry.get(name).meter().measure().iterator().next().getValue();
  }

  @Test
  void decisionsOfASizer_areCountedByReason() {
    try (AutoSize sizer = AutoSize.on(pool).between(2, 4).start()) {
      new ThreadPoolMetrics(pool, "mail").with(sizer).bindTo(registry);

      assertThat(
              registry
                  .get("executor.autosize.decisions")
                  .tag("reason", "started")
                  .functionCounter()
                  .count())
          .isEqualTo(1);
      assertThat(value("executor.autosize.running")).isEqualTo(1);
    }
    assertThat(value("executor.autosize.running")).isZero();
  }

  @Test
  void everyMeterOfMicrometersOwn_isThere_untilThePoolEnds() {
    MeterRegistry reference = new SimpleMeterRegistry();
    reference.config().commonTags("application", "shop");
    registry.config().commonTags("application", "shop");
    ExecutorServiceMetrics.monitor(reference, Executors.newFixedThreadPool(1), "mail").shutdown();
    new ThreadPoolMetrics(pool, "mail").bindTo(registry);

    assertThat(idsIn(registry)).containsAll(idsIn(reference)).hasSizeGreaterThan(9);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ThreadPoolMetrics(pool, "mail").bindTo(registry));
    pool.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void stalledPool_showsInTheAges_andLaterInTheTimes() {
    new ThreadPoolMetrics(pool, "mail").bindTo(registry);
    CountDownLatch gate = new CountDownLatch(1);
    var unused = pool.submit(() -> gate.await(1, MINUTES));
    unused = pool.submit(() -> Integer.parseInt("planted") > 0);
    unused = pool.submit(() -> true);
    await()
        .until(
            () ->
                value("executor.oldest.running") > 0.05 && value("executor.oldest.queued") > 0.05);

    assertThat(List.of("active", "queued", "queue.capacity", "rejected"))
        .allMatch(name -> value("executor." + name) == 1);
    gate.countDown();
    await().until(() -> value("executor.completed") == 2);
    assertThat(value("executor.failed")).isOne();
    for (String timer : List.of("executor", "executor.run", "executor.idle", "executor.wait")) {
      assertThat(registry.get(timer).timer().count()).isEqualTo(2);
      assertThat(registry.get(timer).timer().totalTime(MILLISECONDS)).isGreaterThan(50);
    }
  }

  @Test
  void poolWithoutTiming_hasNoTimers() {
    try (ThreadPool plain = ThreadPool.builder().build()) {
      new ThreadPoolMetrics(plain, "plain").bindTo(registry);

      assertThat(registry.find("executor.wait").meters()).isEmpty();
      assertThat(value("executor.oldest.running")).isZero();
    }
  }

  @Test
  void observation_followsItsTask_andNoOther() throws Exception {
    ObservationRegistry observations = ObservationRegistry.create();
    observations.observationConfig().observationHandler(context -> true);
    Observation request = Observation.start("request", observations);

    Future<Observation> inside =
        request.scoped(() -> pool.submit(observations::getCurrentObservation));

    assertThat(inside.get()).isSameAs(request);
    assertThat(pool.submit(observations::getCurrentObservation).get()).isNull();
  }
}
