package dev.poolbench.cli;

import static dev.poolbench.cli.Invocation.inThisJvm;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code benchmarks.jar} adds to the commands that read result files. */
class PoolResultsTest {

  @TempDir Path folder;

  private Path csv(String... rows) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "r", ".csv"),
        "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: pool\n"
            + String.join("\n", rows));
  }

  private static String row(String pool, double score, double error) {
    return "a.B.m,thrpt,1,25," + score + "," + error + ",ops/s," + pool;
  }

  @Test
  void plainThreadsBesideABurst_areOfTheEngineThatMeasuredThem() throws IOException {
    Path results =
        Files.writeString(
            folder.resolve("ceiling.csv"),
            """
            Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: pool,Param: work
            a.Throughput.burst,thrpt,1,25,1.5,0.1,ops/us,cas,500
            a.Throughput.burst:slices,thrpt,1,25,120,NaN,#,cas,500
            a.PlainThreads.ceiling,thrpt,2,25,1.8,0.1,ops/us,,500
            a.PlainThreads.ceiling:slices,thrpt,2,25,120,NaN,#,,500
            """);

    Invocation run = inThisJvm("compare", results);

    assertThat(run.out()).contains("plain threads");
    assertThat(run.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Throughput,Burst score", "Monitored,Monitored burst score"})
  void burstScore_isTheGeometricMeanOfFourCells(String benchmark, String name) throws IOException {
    Path results =
        Files.writeString(
            folder.resolve("bursts.csv"),
            """
            Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: pool,Param: workers
            a.B.burst,thrpt,1,25,1,0.1,ops/s,cas,2
            a.B.burst,thrpt,1,25,3,0.1,ops/s,cas,16
            a.B.burst,thrpt,4,25,27,0.1,ops/s,cas,2
            a.B.burst,thrpt,4,25,16,0.1,ops/s,cas,16
            """
                .replace(".B.", "." + benchmark + "."));

    assertThat(new ObjectMapper().readTree(inThisJvm("compare", results, "--format", "json").out()))
        .filteredOn(row -> row.get("benchmark").asText().equals(name))
        .singleElement()
        .matches(row -> Math.abs(row.get("score").asDouble() - 6) < 1e-9);
  }

  private Path stored(String name, String work, String... rows) throws IOException {
    return Files.writeString(
        folder.resolve(name + ".csv"),
        "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: pool,Param: queue,Param: work\n"
            + Stream.of(rows).map(row -> row + ",task," + work + "\n").collect(joining()));
  }

  @ParameterizedTest
  @CsvSource({
    "dev.poolbench.bench.Nested.fanOut,0,true",
    "dev.poolbench.bench.Distinct.futures,0,true",
    "dev.poolbench.bench.Nested.fanOut,500,false",
    "com.example.Nested.fanOut,0,false"
  })
  void storedRowWithoutWork_matchesEmptyTasks(String benchmark, String work, boolean matches)
      throws IOException {
    Path old = stored("1", "", benchmark + ",thrpt,1,25,100,1,ops/us,cas");
    Path now = stored("2", work, benchmark + ",thrpt,1,25,50,1,ops/us,cas");
    Path page = folder.resolve(".page.html");
    inThisJvm("report", old, now, "-o", page);

    assertThat(
            List.of(
                inThisJvm("compare", old, now).out().contains("1 slower"),
                inThisJvm("gate", old, now).out().contains("1 slower"),
                inThisJvm("trend", folder).out().contains("1 row in 2 runs"),
                Files.readString(page).contains("1 slower")))
        .containsOnly(matches);
  }

  @Test
  void sharedAndFreshJvms_areNotComparedSilently_andTheirMarksAreNoMetrics() throws IOException {
    String slices = "a.B.m:slices,thrpt,1,25,120,NaN,#,cas";
    Path fresh = stored("fresh", "0", row("cas", 100, 1), slices);
    Path shared =
        stored("shared", "0", row("cas", 100, 1), slices, "a.B.m:shared,thrpt,1,25,120,NaN,#,cas");

    Invocation run = inThisJvm("compare", fresh, shared, "--secondary");

    assertThat(run.err())
        .contains("in slices of fresh JVMs in one run and in shared JVMs in the other");
    assertThat(run.out()).doesNotContain(":slices", ":shared");
  }

  @Test
  void advice_listsItsRatiosForPrograms_andNeedsOurBenchmarks() throws IOException {
    String burst = "dev.poolbench.bench.Throughput.burst,thrpt,1,25,";
    Path ours = stored("ours", "0", burst + "35,1,ops/us,cas", burst + "10,1,ops/us,jdk");

    assertThat(inThisJvm("compare", ours, "--advice").out()).startsWith("Take cas/task");
    assertThat(inThisJvm("compare", ours, "--advice", "--format", "csv").out())
        .startsWith(
            "work,contender,against,speed,speed_low,speed_high\nbursts,cas/task,jdk/task,3.");
    assertThat(inThisJvm("compare", csv(row("cas", 1, 1)), "--advice").exitCode()).isEqualTo(2);
  }

  @Test
  void gate_judgesSecondaryRowsOnlyOnRequest() throws IOException {
    Path base =
        csv(
            row("cas", 100, 1),
            "a.B.m:alloc,thrpt,1,25,0.01,NaN,B/op,cas",
            "a.B.m:total.p99,thrpt,1,25,100,NaN,us,cas");
    Path worse =
        csv(
            row("cas", 100, 1),
            "a.B.m:alloc,thrpt,1,25,24,NaN,B/op,cas",
            "a.B.m:total.p99,thrpt,1,25,140,NaN,us,cas");

    assertThat(inThisJvm("gate", base, worse).exitCode()).isZero();
    assertThat(inThisJvm("gate", base, worse, "--alloc-tolerance", "10%").exitCode()).isOne();
    assertThat(inThisJvm("gate", base, worse, "--latency-tolerance", "25%").exitCode()).isOne();
    assertThat(inThisJvm("gate", base, worse, "--latency-tolerance", "50%").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gate @ @", "-l", "size -h"})
  void failedWriteToStandardOutput_exitsTwo(String line) throws IOException {
    OutputStream full = OutputStream.nullOutputStream();
    full.close();
    Invocation run =
        Invocation.printingTo(
            full, (Object[]) line.replace("@", csv(row("cas", 1, 1)).toString()).split(" "));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("standard output");
  }

  @Test
  void help_namesThisJar_andItsDefaults() {
    assertThat(inThisJvm("compare", "-h").out())
        .containsIgnoringWhitespaces(
            "java -jar benchmarks.jar compare",
            "Default: pool,queue if",
            "Default: jdk, or else",
            "such as pool=jdk");
  }
}
