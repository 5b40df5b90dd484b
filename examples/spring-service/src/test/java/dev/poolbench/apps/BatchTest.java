package dev.poolbench.apps;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.ConfigurableApplicationContext;

/** Applications with no web server, each in a JVM of its own. */
class BatchTest {
  @TempDir Path folder;

  static class Returns {
    public static void main(String[] flags) {
      Jobs jobs = Jobs.app().run(flags).getBean(Jobs.class);
      Runnable submitTen =
          () -> {
            for (int i = 0; i < 10; i++) {
              jobs.run(() -> jobs.run(Returns::report));
            }
          };
      submitTen.run();
      // Another thread submits after main has returned and the executor has gone idle.
      new Thread(
              () -> {
                Jobs.work(1000);
                submitTen.run();
              })
          .start();
    }

    static void report() {
      Jobs.work(100);
      System.out.println("ran");
    }
  }

  static class ClosesOverAHungTask {
    public static void main(String[] flags) {
      try (ConfigurableApplicationContext context = Jobs.app().run(flags)) {
        context.getBean(Jobs.class).run(new Semaphore(0)::acquireUninterruptibly);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void mainReturns_allAcceptedWorkRuns_andThenTheJvmEnds(Contender executor) throws Exception {
    assertThat(
            outputOf(
                Returns.class,
                executor == Contender.OURS
                    ? executor.flags("poolbench.pools.mail.shutdown-timeout=0")
                    : executor.flags()))
        .filteredOn("ran"::equals)
        .hasSize(20);
  }

  /** Boot's executor would keep the JVM alive. */
  @Test
  void contextCloses_aTaskThatNeverEndsIsNamed_andTheJvmEnds() throws Exception {
    assertThat(
            outputOf(
                ClosesOverAHungTask.class,
                Contender.OURS.flags("poolbench.pools.mail.shutdown-timeout=300ms")))
        .anyMatch(line -> line.contains("is interrupted by the shutdown"));
  }

  private List<String> outputOf(Class<?> main, List<String> flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), main.getName()));
    command.addAll(flags);
    Path log = folder.resolve("log");
    Process jvm =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(jvm.waitFor(50, SECONDS)).as("the JVM ends by itself").isTrue();
      assertThat(jvm.exitValue()).as(Files.readString(log)).isZero();
      return Files.readAllLines(log);
    } finally {
      jvm.destroyForcibly();
    }
  }
}
