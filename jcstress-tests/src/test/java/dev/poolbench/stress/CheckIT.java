package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line, on executors that are compiled apart from the jar. */
@ExtendWith(TwoCpus.class)
class CheckIT {
  @TempDir Path folder;

  @Test
  void executorThatDropsItsBacklog_isCaught_withACommandThatCatchesItAgain() throws Exception {
    compile(
        "public java.util.List<Runnable> shutdownNow() { super.shutdownNow(); return java.util.List.of(); }");

    Launch run = check("shutdownNow_returnsTheBacklog");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("Rule:", "in 5 of 5 runs");
    String rerun =
        run.out().lines().filter(line -> line.contains("Rerun: ")).findFirst().orElseThrow();
    assertThat(Launch.of(folder, List.of("sh", "-c", rerun.replace("Rerun: ", ""))).out())
        .contains("VIOLATION");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shutdown_whenIdle_terminates", "AddWorkerVsShutdown"})
  void executorThatHangs_isAViolation(String test) throws Exception {
    compile("public void shutdown() { new Semaphore(0).acquireUninterruptibly(); }");

    Launch run = check(test);

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("call to the executor did not return");
  }

  @Test
  void executorThatPrestarts_isNotBlamedForIt() throws Exception {
    compile("{ prestartAllCoreThreads(); }");

    assertThat(check("execute_belowCore_startsAWorker").exitCode()).isZero();
  }

  @Test
  void jdksKnownDifference_isANote() throws Exception {
    Launch run =
        Launch.jar(
            folder, "check", "--pool", "jdk", "--only", "execute_thatThrows_leavesNothingQueued");

    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains("note 1, violation 0");
  }

  @Test
  void missingFeature_isNotApplicable() throws Exception {
    assertThat(Launch.jar(folder, "check", "--pool", "forkjoin", "--only", "TerminatedOnce").out())
        .contains("needs HOOKS", "not applicable 1");
  }

  @ParameterizedTest
  @CsvSource({
    "check, --pool",
    "check --pool nope, forkjoin",
    "check --pool java.lang.String, neither",
    "check --pool cas --class-path absent, does not exist",
    "check --pool cas --only nope, no test",
    "--bogus, bogus"
  })
  void badUsage_exitsTwoWithOneLine(String arguments, String cause) throws Exception {
    Launch run = Launch.jar(folder, arguments.split(" "));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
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
    return Launch.jar(
        folder, "check", "--pool", "Faulty", "--class-path", "it's mine", "--only", test);
  }

  private void compile(String override) throws IOException {
    Path source = Files.createDirectory(folder.resolve("it's mine")).resolve("Faulty.java");
    Files.writeString(
        source,
        """
        import java.util.concurrent.*;
        public class Faulty extends ThreadPoolExecutor {
          public Faulty(int c, int m, long t, TimeUnit u, BlockingQueue<Runnable> q,
              ThreadFactory f, RejectedExecutionHandler h) { super(c, m, t, u, q, f, h); }
          %s
        }
        """
            .formatted(override));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
  }
}
