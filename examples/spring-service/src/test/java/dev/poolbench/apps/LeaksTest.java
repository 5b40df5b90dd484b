package dev.poolbench.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.poolbench.pool.ThreadPool;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.ConfigurableApplicationContext;

/** A closed context leaves nothing of its pools behind. */
@Timeout(60)
class LeaksTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  private ConfigurableApplicationContext start() {
    var context =
        Contender.OURS.start(
            Jobs.class,
            "poolbench.pools.watched.auto-size=true",
            "poolbench.pools.watched.max-size=2",
            "poolbench.pools.watched.stuck-after=1m",
            "poolbench.pools.watched.shutdown-timeout=0");
    context.getBean(MeterBinder.class).bindTo(registry);
    assertThat(registry.getMeters()).isNotEmpty();
    assertThat(helperThreads()).isNotEmpty();
    return context;
  }

  private static List<String> helperThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("poolbench-"))
        .toList();
  }

  private void assertNothingIsLeft() throws Exception {
    await().until(LeaksTest::helperThreads, List::isEmpty);
    assertThat(registry.getMeters()).isEmpty();
    assertThat(
            ManagementFactory.getPlatformMBeanServer()
                .queryNames(new ObjectName("dev.poolbench:*"), null))
        .isEmpty();
  }

  private Map<String, WeakReference<?>> useAndClose() throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (var context = start();
        var plugin = new URLClassLoader(new URL[0], before)) {
      Thread.currentThread().setContextClassLoader(plugin);
      Thread worker = context.getBean(Jobs.class).call(Thread::currentThread).get();
      return Map.of(
          "pool", new WeakReference<>(context.getBean("mail")),
          "watched pool", new WeakReference<>(context.getBean("watched")),
          "worker", new WeakReference<>(worker),
          "class loader", new WeakReference<>(plugin));
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void pools_workers_andClassLoaders_areFreed() throws Exception {
    Map<String, WeakReference<?>> used = useAndClose();

    assertNothingIsLeft();
    await()
        .untilAsserted(
            () -> {
              System.gc();
              used.forEach((name, held) -> assertThat(held.get()).as(name).isNull());
            });
  }

  @Test
  void taskThatNeverEnds_keepsOnlyItsWorker() throws Exception {
    Semaphore release = new Semaphore(0);
    try {
      try (var context = start()) {
        context.getBean("watched", ThreadPool.class).execute(release::acquireUninterruptibly);
        await().until(release::hasQueuedThreads);
      }
      assertNothingIsLeft();
    } finally {
      release.release();
    }
  }
}
