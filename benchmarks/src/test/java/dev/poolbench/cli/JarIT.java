package dev.poolbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar, with real forks that are too brief to measure anything. */
@Execution(ExecutionMode.CONCURRENT)
class JarIT {
  private static final String BRIEF = " -wi 0 -i 1 -r 20ms -jvmArgs -Xmx128m";

  private static final String JAR = System.getProperty("jar");
  private static final String USERS =
      " --class-path "
          + Path.of("target/test-classes").toAbsolutePath()
          + " -p pool="
          + UsersPools.class.getName();

  @TempDir Path folder;

  private Invocation jar(String line) throws Exception {
    return Invocation.ofProgram(folder, Invocation.jarCommand(line));
  }

  @Test
  void everyBenchmark_runs_andWritesItsFiles() throws Exception {
    Invocation run =
        jar(
            "-p pool=cas -p queue=task -p policy=safe-discard-oldest -p workers=2 -p rate=20000 -p polls=1000 -p metrics=timing -t 1 -f 0 -rf csv -rff mine.csv --out run"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(ResultFiles.read(folder.resolve("run")).primary())
        .allMatch(row -> row.score() > 0)
        .extracting(row -> row.key().benchmark())
        .hasSameElementsAs(
            jar("-l").out().lines().skip(1).filter(name -> !name.contains("Shifting")).toList());
    assertThat(folder.resolve("mine.csv"))
        .hasSameTextualContentAs(folder.resolve("run/results.csv"))
        .content()
        .contains(":total.p99.9", ":lag.max", ":achieved", ":rejected", ":cpu", ":alloc");
    assertThat(folder.resolve("run/environment.json"))
        .content()
        .contains("cores", "jvmFlags", "commit");
    assertThat(folder.resolve("run/report.html")).content(UTF_8).contains("Latency by percentile");
    try (Stream<Path> logs = Files.list(folder.resolve("run/histograms"));
        HistogramLogReader log = new HistogramLogReader(logs.findFirst().orElseThrow().toFile())) {
      assertThat(((Histogram) log.nextIntervalHistogram()).getTotalCount()).isPositive();
    }
  }

  @Test
  @Tag("slow")
  void shifting_runsWhenNamed_andSetsEachSizingAgainstTheBestFixedSize() throws Exception {
    Invocation run =
        jar(
            "Shifting -p sizing=auto,cached,gradient2,fixed-1,fixed-8 -f 0 -wi 0 -r 700ms --out run");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out())
        .containsPattern("overload +best for the phase +[18] ")
        .containsPattern("trickle +gradient2");
    assertThat(folder.resolve("run/report.html"))
        .content(UTF_8)
        .contains("data-lines", "best single size");
  }

  @Test
  void everyPeer_runs() throws Exception {
    Invocation run =
        jar(
            "Throughput -p pool=jdk,forkjoin,kotlin,jboss,jetty,tomcat,virtual -p queue=linked -p workers=2 -t 1 -f 0"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out())
        .contains("speed vs jdk/linked", "forkjoin", "kotlin", "jboss", "jetty", "tomcat");
    assertThat(run.out() + run.err()).contains("virtual");
  }

  @Test
  void usersExecutorThatFails_exitsOne_andKeepsTheOtherResults() throws Exception {
    Invocation run = jar("RoundTrip -p workers=1,2 -f 1 --out run" + USERS + "$Throws" + BRIEF);

    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).containsSubsequence("FAILED", "workers=2", "planted");
    assertThat(ResultFiles.read(folder.resolve("run")).primary())
        .singleElement()
        .matches(row -> row.key().param("workers").equals("1"));
  }

  /** Returns the JVMs that were alive when the run was ended, which is once one of them hangs. */
  private List<ProcessHandle> endWhenStalled(String line, Consumer<Process> end) throws Exception {
    Process run =
        new ProcessBuilder(Invocation.jarCommand(line + USERS + "$Stalls" + BRIEF))
            .directory(folder.toFile())
            .redirectError(folder.resolve("progress.txt").toFile())
            .start();
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("stalled")));
      return run.descendants().toList();
    } finally {
      end.accept(run);
      run.waitFor();
    }
  }

  private static void awaitTheEndOf(List<ProcessHandle> jvms) {
    assertThat(jvms).isNotEmpty();
    // An orphan that has ended stays listed, without a command, until somebody reaps it.
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> jvms.stream().allMatch(jvm -> jvm.info().command().isEmpty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"forks", "slices"})
  @Tag("slow")
  void interruptedRun_keepsTheFinishedForks_andStartsNoMore(String engine) throws Exception {
    List<ProcessHandle> forks =
        endWhenStalled(
            "RoundTrip -p workers=1,2,3 -f 9 --out run --engine " + engine, Process::destroy);

    assertThat(ResultFiles.read(folder.resolve("run")).primary()).hasSize(1);
    assertThat(folder.resolve("progress.txt"))
        .content()
        .contains("[2/", "Interrupted")
        .doesNotContain("[3/", "FAILED");
    awaitTheEndOf(forks);
  }

  @Test
  @Tag("slow")
  void killedGate_leavesNoJvm_andKeepsWhatHadFinished() throws Exception {
    List<ProcessHandle> jvms =
        endWhenStalled(
            "gate "
                + JAR
                + " "
                + JAR
                + " --measure-all --out run -- RoundTrip -p workers=1 -jvmArgsAppend -Dfine=2",
            Process::destroyForcibly);

    assertThat(ResultFiles.read(folder.resolve("run/base")).primary()).hasSize(1);
    awaitTheEndOf(jvms);
  }

  @Test
  void slices_keepJmhsIterations_openLoopsTakeWholeOnes_andForksAreNotComparedSilently()
      throws Exception {
    String line = " -p pool=jdk -p queue=linked -f 1 -wi 0 -i 2 -r 100ms";
    Invocation sliced =
        jar("RoundTrip Latency -p rate=20000 -rf csv -rff sliced.csv --out run" + line);
    Invocation whole = jar("RoundTrip --engine forks -rf csv -rff whole.csv" + line);

    assertThat(sliced.exitCode() + whole.exitCode()).as(sliced.err() + whole.err()).isZero();
    assertThat(sliced.out()).doesNotContain("whole forks");
    Run run = ResultFiles.read(folder.resolve("run"));
    assertThat(run.primary())
        .extracting(
            row ->
                row.key().family()
                    + " "
                    + row.iterations()
                    + run.secondary(row.key(), Run.SLICES).map(it -> " " + it.score()).orElse(""))
        .containsExactly("Latency 2 2.0", "RoundTrip 2 8.0");
    assertThat(jar("compare whole.csv sliced.csv").err()).contains("Warning", "RoundTrip");
    assertThat(jar("compare sliced.csv sliced.csv").err()).doesNotContain("Warning");
  }

  @Test
  void suite_sharesAJvmThatHasRunEveryKindOfTask_andIsNotComparedSilentlyWithFreshOnes()
      throws Exception {
    String line = "Scheduling.chain -p pool=cas -p queue=task -f 1" + BRIEF;
    Invocation shared = jar("--suite default --out shared " + line);
    Invocation fresh = jar("--out fresh " + line);

    assertThat(shared.exitCode() + fresh.exitCode()).as(shared.err() + fresh.err()).isZero();
    assertThat(shared.err()).contains("[done in ").doesNotContain("Warning");
    assertThat(folder.resolve("shared/results.csv")).content().contains("chain:shared");
    assertThat(jar("compare fresh shared").err()).contains("Warning", "Scheduling.chain");
  }

  @Test
  void requests_thatFindTheQueueFull_countAsFailed() throws Exception {
    Invocation run =
        jar(
            "Requests -p pool=cas -p queue=task -p capacity=12 -p rate=100 -f 0 -wi 0 -i 1 -r 700ms --out run");

    assertThat(run.exitCode()).as(run.err()).isZero();
    Run stored = ResultFiles.read(folder.resolve("run"));
    RowKey row = stored.primary().get(0).key();
    // The queue holds the parts of one request, so those that overlap it fail.
    assertThat(stored.secondary(row, "failed").orElseThrow().score()).isStrictlyBetween(0.0, 100.0);
    assertThat(stored.secondary(row, "total.p99").orElseThrow().score()).isGreaterThan(4900);
  }

  @Test
  void gate_failsOnABenchmarkThatThrows_evenIfTheBaseLacksItToo() throws Exception {
    Invocation run =
        jar(
            "gate "
                + JAR
                + " "
                + JAR
                + " --rounds 2 --allow-missing --format markdown -- RoundTrip -p workers=2"
                + USERS
                + "$Throws"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isOne();
    assertThat(run.out())
        .containsSubsequence("FAILED", "RoundTrip.closedLoop", "candidate", "planted");
  }

  @Test
  @Tag("slow")
  void profilersFindings_arePrintedAndKept_andEachModeHasItsHistograms() throws Exception {
    Invocation run =
        jar(
            "Latency -p pool=jdk -p queue=linked -p rate=20000 -bm thrpt,avgt -prof stack -f 0 --out run"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    SoftAssertions.assertSoftly(
        softly -> {
          softly.assertThat(run.out()).contains("Thread state distributions");
          softly
              .assertThat(folder.resolve("run/jmh.log"))
              .content(UTF_8)
              .contains("Thread state distributions");
          softly.assertThat(folder.resolve("run/histograms").toFile().list()).hasSize(2);
        });
  }

  @Test
  void jar_isMultiRelease() throws Exception {
    try (JarFile jar = new JarFile(JAR)) {
      assertThat(jar.isMultiRelease()).isTrue();
    }
  }

  /** Throughput cannot fall by more than all of it, so no noise can fail this. */
  @Test
  @Tag("slow")
  void gate_runsTwoJarsInRounds_andRecordsTheCommitOfEach() throws Exception {
    Path base = Files.copy(Path.of(JAR), folder.resolve("base.jar"));
    try (FileSystem inside = FileSystems.newFileSystem(base)) {
      Files.writeString(inside.getPath("META-INF/commit"), "0123abc\n");
    }
    Invocation run =
        jar(
            "gate base.jar "
                + JAR
                + " --engine forks --measure-all --rounds 2 --tolerance 100% --format csv --out gate -- PlainThreads -p work=10"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).hasLineCount(2).contains("paired");
    assertThat(folder.resolve("gate/base/environment.json")).content().contains("0123abc");
    assertThat(folder.resolve("gate/candidate/environment.json"))
        .content()
        .doesNotContain("0123abc");

    assertThat(ResultFiles.read(folder.resolve("gate/candidate")).primary())
        .singleElement()
        .matches(row -> row.samples().size() == 2);
  }
}
