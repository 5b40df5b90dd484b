package dev.poolbench.apps;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.TaskDecorator;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a task finds on its thread. */
@Timeout(120)
class ContextTest {
  private static final ThreadLocal<String> MARKS = ThreadLocal.withInitial(() -> "");

  private static TaskDecorator marking(String mark) {
    return task ->
        () -> {
          MARKS.set(MARKS.get() + mark);
          try {
            task.run();
          } finally {
            MARKS.remove();
          }
        };
  }

  static class OneDecorator {
    @Bean
    @Order(2)
    TaskDecorator tenant() {
      return marking("tenant ");
    }
  }

  static class TwoDecorators extends OneDecorator {
    @Bean
    @Order(1)
    TaskDecorator locale() {
      return marking("locale ");
    }
  }

  static class OneMoreByNameOnly extends TwoDecorators {
    @Bean(defaultCandidate = false)
    TaskDecorator audit() {
      return marking("audit ");
    }
  }

  static class Customized {
    @Bean
    ThreadPoolTaskExecutorCustomizer customizer() {
      return executor -> executor.setTaskDecorator(marking("customized "));
    }
  }

  private static <T> T seenBy(
      Callable<T> task, Contender executor, Class<?> app, String... properties) throws Exception {
    try (var context = executor.start(app, properties)) {
      return context.getBean(Jobs.class).call(task).get();
    }
  }

  /** Of several decorators, Boot 3.5 applies none and Boot 4 applies all. */
  @ParameterizedTest
  @ValueSource(classes = {OneDecorator.class, TwoDecorators.class, Customized.class})
  void decorators_applyAsOnBootsExecutor(Class<?> app) throws Exception {
    assertThat(seenBy(MARKS::get, Contender.OURS, app))
        .isEqualTo(seenBy(MARKS::get, Contender.BOOT, app));
  }

  @Test
  void decoratorThatThePoolNames_appliesOnce() throws Exception {
    String names = "poolbench.pools.mail.decorator=";
    for (Class<?> app : List.of(OneDecorator.class, TwoDecorators.class)) {
      assertThat(seenBy(MARKS::get, Contender.OURS, app, names + "tenant"))
          .containsOnlyOnce("tenant");
    }
    assertThat(seenBy(MARKS::get, Contender.OURS, OneMoreByNameOnly.class, names + "audit"))
        .containsOnlyOnce("audit");
  }

  @ParameterizedTest
  @EnumSource
  void threadNamePrefix_namesTheWorkers(Contender executor) throws Exception {
    assertThat(
            seenBy(
                () -> Thread.currentThread().getName(),
                executor,
                Jobs.class,
                "spring.task.execution.thread-name-prefix=job-"))
        .isEqualTo("job-1");
  }

  @ParameterizedTest
  @EnumSource
  void task_hasTheApplicationsClassLoader(Contender executor) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader application = new URLClassLoader(new URL[0], before)) {
      Thread.currentThread().setContextClassLoader(application);
      assertThat(seenBy(() -> Thread.currentThread().getContextClassLoader(), executor, Jobs.class))
          .isSameAs(application);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void worker_inheritsNothingFromTheSubmitterThatStartsIt() throws Exception {
    InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
    user.set("ada");
    try {
      assertThat(seenBy(user::get, Contender.OURS, Jobs.class)).isNull();
    } finally {
      user.remove();
    }
  }

  @EnableAutoConfiguration
  @RestController
  static class Web extends OneDecorator {
    @GetMapping("/")
    Callable<String> later() {
      return () -> MARKS.get() + Thread.currentThread().getName();
    }
  }

  @ParameterizedTest
  @EnumSource
  void asynchronousRequest_runsDecoratedOnTheExecutor(Contender executor) throws Exception {
    try (var context = executor.start(new SpringApplicationBuilder(Web.class))) {
      URI root =
          URI.create(
              "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
      assertThat(
              HttpClient.newHttpClient()
                  .send(HttpRequest.newBuilder(root).build(), BodyHandlers.ofString())
                  .body())
          .isEqualTo(executor == Contender.BOOT ? "tenant task-1" : "tenant mail-1");
    }
  }
}
