package dev.poolbench.stress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The command line, on executors that are compiled apart from the jar. None needs a race to hit, so
 * they share the CPUs.
 */
@ExtendWith(TwoCpus.class)
@Isolated
@Execution(ExecutionMode.CONCURRENT)
class CheckIT {
  private static final String MINE = "it's mine";

  @TempDir Path folder;

  @Test
  void executorThatDropsItsBacklog_isCaught_withACommandThatCatchesItAgain() throws Exception {
    compile(
        "public java.util.List<Runnable> shutdownNow() { super.shutdownNow(); return java.util.List.of(); }");

    Launch run = check("shutdownNow_returnsTheBacklog");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("Rule:", "in 6 of 6 runs");
    assertThat(run.rerun(folder).out()).contains("VIOLATION");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shutdown_whenIdle_terminates", "AddWorkerVsShutdown"})
  void executorThatHangs_isAViolation(String test) throws Exception {
    compile("public void shutdown() { new Semaphore(0).acquireUninterruptibly(); }");

    Launch run = check(test);

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).containsPattern("call to the executor.* did not return");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          execute_null_throws         | if (task == null) return;  | execute(null) must throw NullPointerException, but it returned
          execute_null_throws         | throw new Error("no"); | must throw NullPointerException, but Faulty.execute threw java.lang.Error: no
          shutdown_finishesTheBacklog | throw new AssertionError(); | Faulty.execute threw java.lang.AssertionError
          shutdown_finishesTheBacklog | new Lazy();                | Faulty.execute threw java.lang.NumberFormatException: For input string: "x" in the static initialiser of Faulty$Lazy
          Visibility                  | new Lazy();                | Faulty.execute threw java.lang.NumberFormatException: For input string: "x" in the static initialiser of Faulty$Lazy
          generatedPrograms           | new Lazy();                | Faulty.execute threw java.lang.NumberFormatException: For input string: "x" in the static initialiser of Faulty$Lazy
          shutdown_finishesTheBacklog | super.execute(Lazy::new);  | a worker died, as the static initialiser of Faulty$Lazy threw java.lang.NumberFormatException
          """)
  void executorThatThrowsOrFailsTo_isReportedWithTheCallAndTheRootCause(
      String test, String body, String seen) throws Exception {
    compile(
        "static class Lazy { static int n = Integer.parseInt(\"x\"); }"
            + " public void execute(Runnable task) { %s }".formatted(body));

    Launch run = check(test);

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains(seen);
  }

  @Test
  void executorThatPrestarts_isNotBlamedForIt() throws Exception {
    compile("{ prestartAllCoreThreads(); }");

    assertThat(check("execute_belowCore_startsAWorker").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static { System.exit(0); }",
        "public void execute(Runnable task) { Runtime.getRuntime().halt(0); }"
      })
  void executorThatEndsTheJvm_isNoPass(String member) throws Exception {
    compile(member);

    Launch run = check("execute_null_throws");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.err()).contains("ended early, with exit code 0");
  }

  @Test
  void classWithoutTheConstructor_getsAFactoryThatWorks() throws Exception {
    compileFactoryOfferedFor("java.util.concurrent.ScheduledThreadPoolExecutor");

    Launch run =
        Launch.jar(
            folder, "check --pool MyFactory --class-path . --only execute_null_throws".split(" "));

    assertThat(run.exitCode()).as("%s", run).isZero();
  }

  @Test
  void classWhoseConstructorThrows_getsAFactoryToFillIn() throws Exception {
    compile("{ if (true) throw new IllegalStateException(\"no licence\"); }");

    assertThat(compileFactoryOfferedFor("Faulty"))
        .contains("no licence", "return a new Faulty", "Write a PoolFactory");
  }

  /** Returns the message. */
  private String compileFactoryOfferedFor(String pool) throws Exception {
    Files.createDirectories(folder.resolve(MINE));
    Launch run = Launch.jar(folder, "check", "--pool", pool, "--class-path", MINE);
    assertThat(run.exitCode()).as("%s", run).isEqualTo(2);
    String indented =
        run.err().lines().filter(line -> line.startsWith("    ")).collect(joining("\n"));
    Javac.compile(folder, Map.of("MyFactory", indented));
    return run.err();
  }

  @Test
  void jcstressFlags_keepTheirMeaning() throws Exception {
    Launch run = Launch.jar(folder, "--pool jdk -t TerminatedOnce -time 20 -r logs".split(" "));

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out()).contains("jdk: pass 1, note 0, violation 0, not applicable 0");
    assertThat(folder.resolve("logs/jdk/index.html")).isNotEmptyFile();
  }

  @Test
  void oneCpu_saysThatTheRacesCouldNotRun() throws Exception {
    Launch run =
        Launch.java(
            folder, List.of("-XX:ActiveProcessorCount=1", "-jar", System.getProperty("jar")));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("the races could not run");
  }

  private Launch check(String test) throws Exception {
    return Launch.jar(folder, "check", "--pool", "Faulty", "--class-path", MINE, "--only", test);
  }

  private void compile(String override) throws IOException {
    String source =
        """
        import java.util.concurrent.*;
        public class Faulty extends ThreadPoolExecutor {
          public Faulty(int c, int m, long t, TimeUnit u, BlockingQueue<Runnable> q,
              ThreadFactory f, RejectedExecutionHandler h) { super(c, m, t, u, q, f, h); }
          %s
        }
        """
            .formatted(override);
    Javac.compile(folder.resolve(MINE), Map.of("Faulty", source));
  }
}
