package dev.poolbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --task} from the jar. No stall of the machine can change these answers. */
@Timeout(180)
@Tag("slow")
class SizeIT {
  @TempDir Path folder;

  /** Prints as it goes, and can do 100 a second at most. */
  static final class OneConnection implements Callable<Boolean> {
    private final Semaphore connection = new Semaphore(1, true);

    @Override
    public Boolean call() throws InterruptedException {
      System.out.println("chatter");
      connection.acquire();
      Thread.sleep(10);
      connection.release();
      return true;
    }
  }

  static final class Naps implements Supplier<Callable<Boolean>> {
    private final OneConnection shared = new OneConnection();

    Naps() {
      if (getClass().getClassLoader().getResource("picocli/CommandLine.class") != null) {
        throw new IllegalStateException("sees the libraries of the tool");
      }
    }

    @Override
    public Callable<Boolean> get() {
      return shared;
    }
  }

  static final class Throws implements Runnable {
    @Override
    public void run() {
      throw new IllegalStateException("planted");
    }
  }

  static final class Exits implements Runnable {
    @Override
    public void run() {
      System.exit(0);
    }
  }

  static final class GivesText implements Supplier<String> {
    @Override
    public String get() {
      return "text";
    }
  }

  static final class WaitsForItsChild implements Function<Executor, CompletionStage<?>> {
    private final Semaphore connection = new Semaphore(1, true);

    @Override
    public CompletionStage<?> apply(Executor pool) {
      return CompletableFuture.runAsync(
          () -> CompletableFuture.runAsync(this::query, pool).join(), pool);
    }

    private void query() {
      connection.acquireUninterruptibly();
      LockSupport.parkNanos(2_000_000);
      connection.release();
    }
  }

  static final class FailsLater implements Function<Executor, CompletionStage<?>> {
    @Override
    public CompletionStage<?> apply(Executor pool) {
      return CompletableFuture.runAsync(new Throws(), pool);
    }
  }

  static final class OneWorker implements Supplier<Executor> {
    @Override
    public Executor get() {
      return Executors.newFixedThreadPool(1);
    }
  }

  private Invocation size(String task, String flags) throws Exception {
    return run("size", task, flags);
  }

  private Invocation run(String name, String task, String flags) throws Exception {
    List<String> command =
        Invocation.jarCommand(
            name
                + " --task %s$%s --class-path %s %s"
                    .formatted(
                        SizeIT.class.getName(),
                        task,
                        Path.of("target/test-classes").toAbsolutePath(),
                        flags));
    return Invocation.ofProgram(folder, command);
  }

  @Test
  void loadBeyondAConnectionLimit_exitsOneAndSaysWhere() throws Exception {
    Invocation run = size("OneConnection", "--rate 500 --p99 1s --format json");
    JsonNode json = new ObjectMapper().readTree(run.out());

    assertThat(run.exitCode()).as(run.err()).isOne();
    assertThat(json.path("reason").asText()).contains("no number of workers completed more than");
    assertThat(json.at("/findings/0").asText()).contains("More workers stop helping");
    assertThat(run.out()).doesNotContain("chatter");
  }

  @Test
  void loadWithinIt_getsAPoolAndAPage() throws Exception {
    Invocation run = size("Naps", "--rate 15 --p99 OneConnection=60s --trial 1s -o plan.html");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).contains("Workers: 1\n", "The trials ran your tasks");
    assertThat(folder.resolve("plan.html")).content().contains("ThreadPool.builder().size(1)");
  }

  @Test
  void choose_findsThatTheUsersOwnExecutorDeadlocks_andAdvisesOneThatCannot() throws Exception {
    Invocation run =
        run(
            "choose",
            "WaitsForItsChild",
            "--rate 30 --p99 60s --trial 1s --rounds 2 --pool jdk --policy caller-runs --format json --current "
                + OneWorker.class.getName());
    JsonNode lines = new ObjectMapper().readTree(run.out());

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(lines.at("/0/capacity").asInt()).isBetween(1, lines.at("/0/workers").asInt() - 1);
    assertThat(lines.at("/1/current").asBoolean()).isTrue();
    assertThat(lines.at("/1/deadlocked").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "Throws, a task threw java.lang.IllegalStateException: planted in",
    "FailsLater, a request threw java.lang.IllegalStateException: planted in",
    "Exits, ended early",
    "GivesText, the supplier gave a java.lang.String",
    "Absent, no class"
  })
  void taskThatCannotBeSized_getsOneLineAndNoAdvice(String task, String cause) throws Exception {
    Invocation run = size(task, "--rate 100 --p99 1s");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("error: --task", cause).doesNotContain("\tat ");
  }
}
