package dev.poolbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.io.ResultFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar, with real forks that are too brief to measure anything. */
class JarIT {
  private static final String BRIEF = " -wi 0 -i 1 -r 20ms -jvmArgs -Xmx128m";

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
        .hasSameSizeAs(jar("-l").out().lines().skip(1).toList())
        .allMatch(row -> row.score() > 0);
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
  void everyPeer_runs() throws Exception {
    Invocation run =
        jar(
            "Throughput -p pool=jdk,forkjoin,jboss,jetty,tomcat,virtual -p queue=linked -p workers=2 -t 1 -f 0"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).contains("speed vs jdk/linked", "forkjoin", "jboss", "jetty", "tomcat");
    assertThat(run.out() + run.err()).contains("virtual");
  }

  @Test
  void usersExecutorThatFails_exitsOne_andKeepsTheOtherResults() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Mine.java"),
            """
        public class Mine implements dev.poolbench.testkit.PoolFactory {
          public java.util.concurrent.ExecutorService create(dev.poolbench.testkit.PoolConfig config) {
            if (config.max() > 1) throw new IllegalStateException("planted");
            return java.util.concurrent.Executors.newSingleThreadExecutor();
          }
        }
        """);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("jar"),
                    source.toString()))
        .isZero();

    Invocation run =
        jar("RoundTrip -p pool=Mine -p workers=1,2 --class-path . -f 1 --out run" + BRIEF);

    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).containsSubsequence("FAILED", "workers=2", "planted");
    assertThat(ResultFiles.read(folder.resolve("run")).primary())
        .singleElement()
        .matches(row -> row.key().param("workers").equals("1"));
  }

  @Test
  void interruptedRun_keepsTheFinishedForks() throws Exception {
    Path progress = folder.resolve("progress.txt");
    Process run =
        new ProcessBuilder(
                Invocation.jarCommand("RoundTrip -p pool=cas,jdk -f 500 --out run" + BRIEF))
            .directory(folder.toFile())
            .redirectError(progress.toFile())
            .start();
    try {
      org.awaitility.Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> Files.readString(progress).contains("[2/"));
    } finally {
      run.destroy();
      run.waitFor();
    }

    assertThat(ResultFiles.read(folder.resolve("run")).primary()).isNotEmpty();
  }

  /** Throughput cannot fall by more than all of it, so no noise can fail this. */
  @Test
  void gate_runsTwoJarsInRounds_andFailsOnARowThatHasGone() throws Exception {
    String jar = System.getProperty("jar");
    Invocation run =
        jar(
            "gate "
                + jar
                + " "
                + jar
                + " --rounds 2 --tolerance 100% --format csv --out gate -- PlainThreads -p work=10,20"
                + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).hasLineCount(3).contains("paired");

    try (Stream<Path> rounds = Files.list(folder.resolve("gate/candidate"))) {
      for (Path round : rounds.toList()) {
        Files.writeString(round, Files.readString(round).replace("\"20\"", "\"30\""));
      }
    }
    assertThat(jar("gate gate/base gate/candidate --tolerance 100%").exitCode()).isOne();
  }
}
