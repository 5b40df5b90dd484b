package dev.poolbench.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.jayway.jsonpath.JsonPath;
import dev.poolbench.pool.ThreadPool;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.AsyncTaskExecutor;

/** The service on a local port, as an operator meets it. */
@Timeout(120)
class ServiceTest {
  private static final String POOL = "/actuator/threadpools/mail";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private ConfigurableApplicationContext service;

  private void start(String... flags) {
    service =
        SpringApplication.run(
            MailApplication.class,
            Stream.concat(
                    Stream.of("--server.port=0", "--logging.level.root=warn"), Stream.of(flags))
                .toArray(String[]::new));
  }

  @AfterEach
  void stop() {
    if (service != null) {
      service.close();
    }
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(
        URI.create(
            "http://127.0.0.1:"
                + service.getEnvironment().getProperty("local.server.port")
                + path));
  }

  private HttpResponse<String> get(String path) throws Exception {
    return client.send(to(path).build(), BodyHandlers.ofString());
  }

  private int post(String path, String json) throws Exception {
    return send(path, json).statusCode();
  }

  private HttpResponse<String> send(String path, String json) throws Exception {
    HttpRequest request =
        to(path)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(json))
            .build();
    return client.send(request, BodyHandlers.ofString());
  }

  private int figure(String name) throws Exception {
    return JsonPath.read(get(POOL).body(), name);
  }

  @Test
  void loadIt_hangIt_findIt_resizeIt_scrapeIt_stopIt() throws Exception {
    start();
    for (int mail = 0; mail < 30; mail++) {
      assertThat(post("/mail/" + (mail < 3 ? "fail" : "ada"), "")).isEqualTo(202);
    }
    await().until(() -> figure("completed") == 30);

    for (int mail = 0; mail < 52; mail++) {
      assertThat(post("/mail/" + (mail < 2 ? "hang" : "ada"), "")).isEqualTo(202);
    }
    assertThat(post("/mail/ada", "")).isEqualTo(503);
    await().until(() -> figure("oldestRunningMillis") > 100 && figure("oldestQueuedMillis") > 100);
    assertThat(
            JsonPath.<List<String>>read(
                get("/actuator/threadpools").body(), "pools.mail.running[*].task"))
        .containsExactly(Mailer.class.getName() + ".send", Mailer.class.getName() + ".send");
    assertThat(JsonPath.<List<String>>read(get(POOL).body(), "running[0].stack"))
        .anyMatch(frame -> frame.contains("Semaphore.acquireUninterruptibly"));

    for (String refused :
        List.of(
            "{\"size\":4,\"queueCapacity\":-1}",
            "{\"coreSize\":4}",
            "{\"sise\":4}",
            "{\"size\":\"x\"}")) {
      assertThat(post(POOL, refused)).as(refused).isEqualTo(400);
    }
    assertThat(List.of(figure("coreSize"), figure("queueCapacity"))).containsExactly(2, 50);
    assertThat(get("/actuator/threadpools/absent").statusCode()).isEqualTo(404);
    assertThat(post(POOL, "{\"size\":4}")).isEqualTo(200);
    await().until(() -> figure("completed") == 80);

    assertThat(get("/actuator/prometheus").body())
        .contains(
            "executor_pool_max_threads{name=\"mail\"} 4.0",
            "executor_completed_tasks_total{name=\"mail\"} 80.0",
            "executor_failed_tasks_total{name=\"mail\"} 3.0",
            "executor_rejected_tasks_total{name=\"mail\"} 1.0",
            "executor_idle_seconds_count{name=\"mail\"} 82",
            "executor_wait_seconds_bucket{name=\"mail\",le=\"+Inf\"} 82",
            "executor_run_seconds_bucket{name=\"mail\",le=\"+Inf\"} 80",
            "executor_oldest_running_seconds{name=\"mail\"}",
            "executor_pool_max_threads{name=\"applicationTaskExecutor\"}");

    ThreadPool pool = service.getBean("mail", ThreadPool.class);
    service.close();
    assertThat(pool.isTerminating()).isTrue();
    assertThat(pool.running()).hasSize(2).allMatch(task -> task.thread().isDaemon());
  }

  @Test
  void byDefault_theEndpointIsNotExposed() throws Exception {
    start(
        "--spring.config.name=none", "--server.address=127.0.0.1", "--poolbench.pools.mail.size=2");

    assertThat(get(POOL).statusCode()).isEqualTo(404);
  }

  @Test
  void onceExposed_itStillCannotWrite_andThePoolCanServeTheWholeApplication() throws Exception {
    start(
        "--spring.config.name=none",
        "--server.address=127.0.0.1",
        "--management.endpoints.web.exposure.include=*",
        "--poolbench.pools.mail.size=2",
        "--poolbench.task-executor=mail");

    assertThat(post(POOL, "{\"size\":4}")).isEqualTo(405);
    assertThat(figure("maxSize")).isEqualTo(2);
    assertThat(
            service
                .getBean("applicationTaskExecutor", AsyncTaskExecutor.class)
                .submit(() -> Thread.currentThread().getName())
                .get())
        .isEqualTo("mail-1");
  }

  @Test
  void change_setsThePolicy_andRefusesAnUnknownKeyByName() throws Exception {
    start("--poolbench.pools.auto.auto-size=true", "--poolbench.pools.auto.max-size=2");

    assertThat(send(POOL, "{\"size\":6,\"polcy\":\"discard\"}").body()).contains("polcy");
    assertThat(send(POOL, "{\"size\":6,\"policy\":\"drop\"}").body()).contains("'drop'");
    assertThat(send(POOL, "{\"size\":6,\"policy\":\"block\"}").body()).contains("blockTimeout");
    assertThat(get(POOL).body()).contains("\"maxSize\":2", "\"policy\":\"abort\"");

    assertThat(send(POOL, "{\"size\":6,\"policy\":\"caller-runs\"}").body())
        .contains("\"maxSize\":6", "\"policy\":\"caller-runs\"");
    assertThat(send(POOL, "{\"policy\":\"block\",\"blockTimeout\":2}").body())
        .contains("\"policy\":\"block:PT2S\"");

    assertThat(post(POOL, "{\"queueCapacity\":0}")).isEqualTo(400);

    String decided = JsonPath.read(get("/actuator/threadpools/auto").body(), "decisions[0].time");
    assertThat(Instant.parse(decided)).isBetween(Instant.now().minusSeconds(120), Instant.now());
  }

  @ParameterizedTest
  @CsvSource({
    "management.endpoints.enabled-by-default=true, 405",
    "management.endpoint.threadpools.enabled=true, 405",
    "management.endpoints.access.default=unrestricted, 200"
  })
  void onlyUnrestrictedAccess_letsItWrite(String property, int status) throws Exception {
    start(
        "--spring.config.name=none",
        "--server.address=127.0.0.1",
        "--management.endpoints.web.exposure.include=threadpools",
        "--poolbench.pools.mail.size=2",
        "--" + property);

    assertThat(post(POOL, "{\"size\":4}")).isEqualTo(status);
    assertThat(figure("maxSize")).isEqualTo(status == 200 ? 4 : 2);
  }

  @Test
  void wrongKey_stopsTheStart() {
    assertThatThrownBy(() -> start("--poolbench.pools.mail.sise=2"))
        .hasStackTraceContaining("poolbench.pools.mail.sise");
  }
}
