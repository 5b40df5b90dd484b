package dev.poolbench.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.monitor.Recorded;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Flight Recorder tells {@code @Async} methods apart, on Boot's executor and on ours. */
class RecordedCallsTest {
  @EnableAsync
  static class AsyncOn {}

  static class Shop {
    @Async
    public CompletableFuture<Integer> search() {
      return CompletableFuture.completedFuture(1);
    }

    @Async
    public void sendTheConfirmationByMail() {}
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachMethod_isAKind(boolean ours, @TempDir Path folder) throws Exception {
    ApplicationContextRunner runner =
        new ApplicationContextRunner()
            .withConfiguration(
                AutoConfigurations.of(
                    PoolsAutoConfiguration.class,
                    ApplicationExecutorAutoConfiguration.class,
                    TaskExecutionAutoConfiguration.class))
            .withUserConfiguration(AsyncOn.class)
            .withBean(Shop.class);
    runner =
        ours
            ? runner.withPropertyValues(
                "poolbench.pools.shop.size=1", "poolbench.task-executor=shop")
            : runner
                .withPropertyValues("spring.task.execution.pool.core-size=1")
                .withBean(TaskDecorator.class, () -> Recorded.decorator("shop")::apply);
    Path file = folder.resolve("tasks.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("dev.poolbench.Task");
      recording.start();
      runner.run(
          context -> {
            Shop shop = context.getBean(Shop.class);
            shop.sendTheConfirmationByMail();
            shop.search().join();
            // A task's event comes after its result, so one more shows that it has been written.
            shop.search().join();
          });
      recording.dump(file);
    }

    assertThat(RecordingFile.readAllEvents(file))
        .filteredOn(event -> event.getEventType().getName().equals("dev.poolbench.Task"))
        .map(event -> event.getClass("kind").getName() + "." + event.getString("method").strip())
        .containsOnly(
            Shop.class.getName() + ".search", Shop.class.getName() + ".sendTheConfirmationByMail");
  }
}
