package dev.poolbench.measure.cli;

import static dev.poolbench.measure.cli.Invocation.inThisJvm;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.io.ResultFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that read result files. */
class ResultCommandsTest {
  private static final String HOSTILE = "<script>|=1+1";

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
  void gate_exitCodes() throws IOException {
    Path base = csv(row("cas", 100, 1), row("jdk", 50, 1));
    Path noisy = csv(row("cas", 85, 40), row("jdk", 50, 1));
    Path partial = csv(row("cas", 100, 1));
    Path slower = csv(row("cas", 70, 1), row("jdk", 50, 1));

    assertThat(inThisJvm("gate", base, base).exitCode()).isZero();
    assertThat(inThisJvm("gate", base, slower).exitCode()).isOne();
    assertThat(inThisJvm("gate", base, slower, "--tolerance", "40%").exitCode()).isZero();
    assertThat(inThisJvm("gate", base, partial).exitCode()).isOne();
    assertThat(inThisJvm("gate", base, partial, "--allow-missing").exitCode()).isZero();
    assertThat(inThisJvm("gate", base, noisy).exitCode()).isZero();
    assertThat(inThisJvm("gate", base, noisy).out()).contains("inconclusive", "would catch");
    assertThat(inThisJvm("gate", "--strict", base, noisy).exitCode()).isOne();
  }

  @Test
  void gate_onTwoRepeatedCsvsASide_seesAHalving_butTrustsNoCopies() throws IOException {
    assertThat(inThisJvm("gate", repeats(100, 110), repeats(50, 55)).exitCode()).isOne();
    assertThat(inThisJvm("gate", repeats(100, 100), repeats(88, 88)).exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--budget 5, not a time with a unit",
    "--budget 0s, less than a second",
    "--budget 25h, over the limit of a day",
    "--budget 1m30s, only to two jars",
    "--budget 23h 61m, over the limit of a day",
    "--budget 1m30, not a time with a unit",
    "--tolerance size=10, neither REGEX=30% nor REGEX=off",
    "--tolerance (=10%, not a regex",
    "--base HEAD, give all three",
    "--budget 5m, only to two jars",
    "--engine slices, only to two jars",
    "--engine threads, 'is not one of shared, slices, forks'"
  })
  void gate_refusesABadEngineOrBudget(String flags, String cause) throws IOException {
    Path results = csv(row("cas", 100, 1));
    String[] flag = flags.split(" ", 2);

    Invocation run = inThisJvm("gate", results, results, flag[0], flag[1]);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void gatesFolder_standsForItsTwoSides() throws IOException {
    Path gate = folder.resolve("gate");
    for (String side : List.of("base", "candidate")) {
      Files.move(
          csv(row("cas", side.equals("base") ? 100 : 50, 1)),
          Files.createDirectories(gate.resolve(side)).resolve("r.csv"));
    }

    assertThat(inThisJvm("compare", gate).out()).contains("-50.0%", "1 slower");
    assertThat(inThisJvm("gate", gate, "--strict").exitCode()).isOne();
    assertThat(inThisJvm("compare", gate, gate.resolve("base")).err())
        .contains("error", "both sides");
  }

  @ParameterizedTest
  @CsvSource({
    "1, pool=jdk=60%",
    "0, pool=cas=60%",
    "0, B\\.m$=60% 5%",
    "1, B.m=60% cas=20%",
    "0, cas=OFF",
  })
  void toleranceForSomeRows_holdsForThem_andTheLastMatchWins(int exitCode, String values)
      throws IOException {
    Path base = csv(row("cas", 100, 1), row("jdk", 50, 1));
    Path slower = csv(row("cas", 70, 1), row("jdk", 50, 1));
    Path file =
        Files.writeString(
            folder.resolve("tolerances"),
            "\ufeff# Accepted\r\n--tolerance Gone=off\r\n--tolerance "
                + values.replace(" ", " --tolerance "));

    Invocation gate = inThisJvm("gate", base, slower, "@" + file, "--format", "markdown");

    assertThat(gate.exitCode()).as(gate.err()).isEqualTo(exitCode);
    assertThat(gate.out())
        .contains("-30.0%", "'Gone' matches no row")
        .endsWith("The gate " + (exitCode == 0 ? "passed" : "failed") + ".\n");
  }

  @Test
  void compareOfOneRun_ranksEachClassByWhatVariesInIt() throws IOException {
    Path results =
        csv(
            "a.Sorts.quick,thrpt,1,25,9,1,ops/s,",
            "a.Sorts.heap,thrpt,1,25,3,1,ops/s,",
            "a.Codecs.write,thrpt,1,25,8,1,ops/s,json",
            "a.Codecs.write,thrpt,1,25,2,1,ops/s,xml",
            "a.Sizes.fill,thrpt,1,25,7,1,ops/s,10",
            "a.Sizes.fill,thrpt,1,25,6,1,ops/s,1000",
            "a.Alone.run,thrpt,1,25,5,1,ops/s,");

    assertThat(inThisJvm("compare", results).out())
        .containsSubsequence(
            "speed vs quick",
            "0.33x",
            "speed vs json",
            "0.25x",
            "without a rival",
            "pool=10",
            "pool=1000",
            "Alone.run")
        .containsOnlyOnce("without a rival")
        .doesNotContain("speed vs fill", "speed vs run");
  }

  @Test
  void sampleModeWithOneFork_takesItsErrorFromItsHistograms() throws IOException {
    String json =
        """
        [{"benchmark": "a.B.m", "mode": "sample", "primaryMetric": {"score": 10, "scoreError": 0.001, "scoreUnit": "us/op",
          "rawDataHistogram": [[[[8, 3], [12, 1]], [[10, 9]], [[11, 9]]]]}}]""";
    Path file = Files.writeString(folder.resolve("sample.json"), json);

    assertThat(inThisJvm("compare", file, file, "--format", "csv").out())
        .contains("inconclusive,score-error");
    assertThat(ResultFiles.read(file).primary().get(0).error())
        .isCloseTo(31.6 / Math.sqrt(3), within(0.01));
  }

  @Test
  void resultsOfUnlikeEngines_areComparedWithAWarning_andNeverGated() throws IOException {
    String mark = "a.B.m:slices,thrpt,1,25,120,NaN,#,cas";
    Path sliced = csv(row("cas", 100, 1), mark);
    Path whole = csv(row("cas", 100, 1));
    Path page = folder.resolve("page.html");
    inThisJvm("report", whole, sliced, "-o", page);

    assertThat(inThisJvm("gate", whole, sliced).exitCode()).isEqualTo(2);
    assertThat(inThisJvm("gate", whole, sliced).err())
        .contains("error: B.m", "The engine alone can change a score");
    assertThat(inThisJvm("compare", sliced, whole, "--format", "markdown").out())
        .contains("The engine alone can change a score");
    assertThat(page).content().contains("The engine alone can change a score");
    assertThat(inThisJvm("compare", csv(row("cas", 100, 1), mark, row("jdk", 50, 1))).err())
        .contains("some contenders");
    assertThat(inThisJvm("compare", sliced, sliced).err()).isEmpty();
    // The folder is all of these, as repeated runs.
    assertThat(inThisJvm("compare", folder, sliced).err()).contains("in some files");
  }

  private Path repeats(double... scores) throws IOException {
    Path side = Files.createTempDirectory(folder, "side");
    for (double score : scores) {
      Path file = csv(row("cas", score, 1));
      Files.move(file, side.resolve(file.getFileName()));
    }
    return side;
  }

  @Test
  void gate_judgesSecondaryRowsOnlyOnRequest() throws IOException {
    Path base =
        csv(
            row("cas", 100, 1),
            "a.B.m:gc.alloc.rate.norm,thrpt,1,25,0.01,NaN,B/op,cas",
            "a.B.m:p0.99,thrpt,1,25,100,NaN,us,cas");
    Path worse =
        csv(
            row("cas", 100, 1),
            "a.B.m:gc.alloc.rate.norm,thrpt,1,25,24,NaN,B/op,cas",
            "a.B.m:p0.99,thrpt,1,25,140,NaN,us,cas");

    assertThat(inThisJvm("gate", base, worse).exitCode()).isZero();
    assertThat(inThisJvm("gate", base, worse, "--alloc-tolerance", "10%").exitCode()).isOne();
    assertThat(inThisJvm("gate", base, worse, "--latency-tolerance", "25%").exitCode()).isOne();
    assertThat(inThisJvm("gate", base, worse, "--latency-tolerance", "50%").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--tolerance=10%",
        "--latency-tolerance=5%",
        "--alloc-tolerance=5%",
        "--relative-to=pool=cas"
      })
  void compareOfOneRun_refusesTheOptionsForTwo(String option) throws IOException {
    Invocation run = inThisJvm("compare", csv(row("cas", 1, 1)), option);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("two runs");
  }

  @Test
  void badUsage_exitsTwoWithOneLine() throws IOException {
    Path base = csv(row("cas", 100, 1));

    Map.of(
            "no row in common",
            inThisJvm("gate", base, csv(row("other", 1, 1))),
            "at most two",
            inThisJvm("compare", base, base, base),
            "percent sign",
            inThisJvm("gate", base, base, "--tolerance", "0.1"),
            "unknown argument",
            inThisJvm("gate", base, base, "--strickt"),
            "no such file",
            inThisJvm("compare", "absent"),
            "it has cas",
            inThisJvm("compare", base, "--baseline", "jdk"),
            "choose from pool",
            inThisJvm("compare", base, "--by", "size"),
            "one of the inputs",
            inThisJvm("report", base, "-o", base),
            "two runs that share rows",
            inThisJvm("report", base, "--tolerance", "5%", "-o", folder.resolve("page.html")),
            "counterpart",
            inThisJvm("gate", base, base, "--relative-to", "pool=jdk"))
        .forEach(
            (cause, run) -> {
              assertThat(run.exitCode()).as(cause).isEqualTo(2);
              assertThat(run.err()).hasLineCount(1).contains(cause);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"compare @ @ --format csv @", "compare @ --secondary @ @", "compare @ -- @ @"})
  void thirdInput_isRefused_whereverItStands(String line) throws IOException {
    Invocation run =
        inThisJvm((Object[]) line.replace("@", csv(row("cas", 1, 1)).toString()).split(" "));

    assertThat(run.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare @ --format json", "gate @ @", "-h"})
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
  void report_showsATextTableAndACsvAsBeforeAndAfter() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("before.txt"),
            "Benchmark (pool) Mode Cnt Score Error Units\nB.m cas thrpt 25 200.000 ± 1.000 ops/s\n");
    Path page = folder.resolve("page.html");
    inThisJvm("report", table, csv(row("cas", 100, 1)), "-o", page);

    assertThat(page).content(UTF_8).contains("1 slower");
  }

  @Test
  void compare_writesOneCsvRowForEachResult_inTheBasesUnit() throws IOException {
    Path base = csv(row("cas", 100, 1), row("gone", 1, 0));
    Path candidate =
        csv(
            "a.B.m,thrpt,1,25,0.25,0.001,ops/ms,cas",
            "a.B.m:gc.count,thrpt,1,1,3,NaN,counts,cas",
            row("added", 1, 0));

    assertThat(inThisJvm("compare", base, candidate, "--format", "csv").out())
        .hasLineCount(4)
        .containsSubsequence(
            "pool=cas,ops/s,100.0,250.0", "faster", "pool=gone", "missing", "pool=added", "new");
  }

  @Test
  void names_stayText() throws IOException {
    Path results = csv(row(HOSTILE, 100, 1), row("=1+1", 50, 1));
    Path page = folder.resolve("page.html");
    inThisJvm("report", results, results, "-o", page);

    assertThat(inThisJvm("compare", results, "--by", "pool", "--format", "markdown").out())
        .contains("&lt;script&gt;\\|=1+1")
        .doesNotContain("<script>");
    assertThat(inThisJvm("compare", results, "--by", "pool", "--format", "csv").out())
        .contains(",'=1+1,");
    assertThat(
            new ObjectMapper()
                .readTree(inThisJvm("compare", results, "--by", "pool", "--format", "json").out())
                .path(0)
                .path("contender")
                .asText())
        .isEqualTo(HOSTILE);
    assertThat(page)
        .content(UTF_8)
        .contains("&lt;script&gt;", "Before and after")
        .doesNotContain("<script>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-h", "gate -h", "compare -h", "report -h", "trend -h"})
  void help_namesThisJar_andNoPool(String line) {
    Invocation run = inThisJvm((Object[]) line.split(" "));
    assertThat(run.exitCode()).isZero();
    assertThat(run.out())
        .startsWith("Usage: java -jar gate.jar " + line.replace("-h", ""))
        .doesNotContain("benchmarks.jar", "pool", "null", "${");
  }

  @Test
  void missingOrUnknownCommand_isRefused() {
    assertThat(List.of(inThisJvm(), inThisJvm("size", "--rate", 5)))
        .allSatisfy(
            run -> {
              assertThat(run.exitCode()).isEqualTo(2);
              assertThat(run.err())
                  .hasLineCount(1)
                  .contains("gate.jar", "compare, gate, report, trend");
            });
  }
}
