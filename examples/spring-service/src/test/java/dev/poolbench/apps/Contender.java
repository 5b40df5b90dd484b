package dev.poolbench.apps;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The executor under an application, with two workers. Boot's own is the reference. */
enum Contender {
  // Its idle workers would keep the JVM alive for a minute.
  BOOT("spring.task.execution.pool.core-size=2", "spring.task.execution.pool.keep-alive=1s"),
  OURS("poolbench.pools.mail.size=2", "poolbench.task-executor=mail");

  private static final List<String> COMMON =
      List.of(
          "spring.config.name=none",
          "spring.main.banner-mode=off",
          "logging.level.root=warn",
          "server.address=127.0.0.1",
          "server.port=0");

  @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
  private final List<String> own;

  Contender(String... own) {
    this.own = List.of(own);
  }

  List<String> flags(String... properties) {
    return Stream.of(COMMON, own, List.of(properties))
        .flatMap(List::stream)
        .map(property -> "--" + property)
        .toList();
  }

  ConfigurableApplicationContext start(SpringApplicationBuilder app, String... properties) {
    return app.run(flags(properties).toArray(String[]::new));
  }

  /** Starts {@link Jobs} and these beans, with no web server. */
  ConfigurableApplicationContext start(Class<?> beans, String... properties) {
    return start(Jobs.app().sources(beans), properties);
  }
}
