package dev.poolbench.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** The pools under the real libraries that teams wrap them in. */
@ParameterizedClass
@EnumSource(Variant.class)
class EcosystemTest extends PoolFixture {
  private final PoolBuilder builder;
  private final ThreadPool pool;

  EcosystemTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).name("ours").sizes(2, 4).queueCapacity(10);
    pool = build(builder);
  }

  @Test
  void micrometer_readsTrueValues() {
    MeterRegistry registry = new SimpleMeterRegistry();
    new ExecutorServiceMetrics(pool, "ours", List.of()).bindTo(registry);
    block(pool, 5);
    awaitStarted(2);

    Map.of(
            "active",
            2,
            "queued",
            3,
            "queue.remaining",
            7,
            "pool.size",
            2,
            "pool.core",
            2,
            "pool.max",
            4)
        .forEach(
            (gauge, value) ->
                assertThat(registry.get("executor." + gauge).gauge().value())
                    .as(gauge)
                    .isEqualTo((double) value));
    gate.countDown();
    eventually(() -> registry.get("executor.completed").functionCounter().count() == 5);
  }

  @EnableAsync
  public static class AsyncConfiguration {}

  public static class Mailer {
    @Async
    public CompletableFuture<String> send() {
      return CompletableFuture.completedFuture(Thread.currentThread().getName());
    }
  }

  @Test
  void spring_runsAsyncMethodsOnIt_andClosesIt() throws Exception {
    try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
      context.registerBean("taskExecutor", ThreadPool.class, () -> pool);
      context.register(AsyncConfiguration.class, Mailer.class);
      context.refresh();

      assertThat(context.getBean(Mailer.class).send().get(20, SECONDS)).startsWith("ours-");
    }
    assertThat(pool.isShutdown()).isTrue();
  }

  /** As the guide has it. */
  public static class PoolConfiguration {
    @Bean(destroyMethod = "shutdownNow")
    ThreadPool taskExecutor(PoolBuilder builder) {
      return builder.build();
    }
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void spring_withTheGuidesRecipe_closesThoughATaskNeverEnds() {
    Semaphore never = new Semaphore(0);
    ThreadPool bean;
    try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
      context.registerBean(PoolBuilder.class, () -> builder);
      context.register(PoolConfiguration.class);
      context.refresh();
      bean = kept(context.getBean(ThreadPool.class));
      bean.execute(never::acquireUninterruptibly);
    }

    assertThat(bean.isTerminating()).isTrue();
    never.release();
  }

  @Test
  void guava_chainsFutures_andTheirFailuresAreCounted() throws Exception {
    ListeningExecutorService listening = MoreExecutors.listeningDecorator(pool);

    assertThat(
            Futures.transform(listening.submit(() -> 20), n -> n + 22, listening).get(20, SECONDS))
        .isEqualTo(42);
    assertThatThrownBy(listening.submit(PoolFixture::fail)::get).hasRootCauseMessage("planted");
    eventually(() -> pool.snapshot().failed() == 1);
  }

  @Test
  void httpServer_servesRequestsOnIt() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(Thread.currentThread().getName().getBytes(UTF_8));
          }
        });
    server.setExecutor(pool);
    server.start();
    try {
      URL url =
          new URI(
                  "http",
                  null,
                  server.getAddress().getAddress().getHostAddress(),
                  server.getAddress().getPort(),
                  "/",
                  null,
                  null)
              .toURL();
      for (int i = 0; i < 5; i++) {
        try (InputStream reply = url.openConnection(java.net.Proxy.NO_PROXY).getInputStream()) {
          assertThat(reply).asString(UTF_8).startsWith("ours-");
        }
      }
    } finally {
      server.stop(0);
    }
  }
}
