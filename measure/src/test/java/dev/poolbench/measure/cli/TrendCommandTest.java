package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrendCommandTest {
  @TempDir Path folder;
  private Path runs;

  @BeforeEach
  void makeFolder() throws IOException {
    runs = Files.createDirectory(folder.resolve("runs"));
  }

  static String json(String size, double micros) {
    return """
        [{"benchmark": "org.shop.Cart.total", "mode": "avgt", "threads": 1, "params": {"size": "%s"},
          "vmName": "VM", "vmVersion": "17", "primaryMetric": {"score": %s, "scoreUnit": "us/op"}}]"""
        .formatted(size, micros);
  }

  private static String slowerFromNine(int night) {
    return json("10", night < 9 ? 10 : 12);
  }

  private void store(IntFunction<String> content) throws IOException {
    for (int night = 1; night <= 14; night++) {
      Files.writeString(runs.resolve("night-" + night + ".json"), content.apply(night));
    }
  }

  @Test
  void step_isNamedInNaturalOrder_andFailsUntilAccepted() throws IOException {
    store(TrendCommandTest::slowerFromNine);
    Path accepted = Files.writeString(folder.resolve("accepted"), "");

    Invocation red = Invocation.inThisJvm("trend", runs, "--accept", accepted);
    assertThat(red.exitCode()).isOne();
    assertThat(red.out())
        .containsPattern("(?s)At night-9.*slower +stands +\\+20.0% .* step +Cart.total");
    assertThat(Invocation.inThisJvm("trend", runs, "--format", "csv").out())
        .startsWith(
            "benchmark,mode,threads,params,kind,run,commit,unit,before,ratio,ratio_low,ratio_high,verdict,status,finding,message,url\n");

    Files.writeString(accepted, "night-8\nnight-14 Cart.total size=1\nnight-99");
    Invocation stillRed = Invocation.inThisJvm("trend", runs, "--accept", accepted);
    assertThat(stillRed.exitCode()).isOne();
    assertThat(stillRed.err()).contains("line 2", "matches no row", "line 3", "name of a run");

    Files.writeString(
        accepted, "\ufeff# A needed check\r\n\r\n" + red.out().replaceAll("(?s).*such as: ", ""));
    Invocation green = Invocation.inThisJvm("trend", runs, "--accept", accepted);
    assertThat(green.exitCode()).as(green.err()).isZero();
    assertThat(green.out()).contains("accepted");
  }

  @Test
  void unreadableFile_isNamed_andOtherFormatsAndUnitsJoinTheRow() throws IOException {
    store(TrendCommandTest::slowerFromNine);
    Files.writeString(runs.resolve("night-3.json"), "[{");
    Files.delete(runs.resolve("night-9.json"));
    Files.writeString(
        runs.resolve("Night-09.CSV"),
        "Benchmark;Mode;Threads;Samples;Score;Score Error (99,9%);Unit;Param: size\norg.shop.Cart.total;avgt;1;5;12000,50;NaN;ns/op;10,0\n");

    Invocation trend = Invocation.inThisJvm("trend", runs);

    assertThat(trend.err()).contains("night-3.json", "truncated");
    assertThat(trend.out()).contains("Night-09", "1 row in 13 runs");
  }

  @Test
  void recordedTimes_outrankNames_andGiveTheCommit() throws IOException {
    for (int night = 1; night <= 14; night++) {
      Path run = Files.createDirectory(runs.resolve("id" + (100 - night)));
      Files.writeString(run.resolve("results.json"), slowerFromNine(night));
      Files.writeString(
          run.resolve("environment.json"),
          "{\"started\": \"%s\", \"commit\": \"c%d\"}"
              .formatted(Instant.ofEpochSecond(night), night));
    }

    assertThat(Invocation.inThisJvm("trend", runs).out())
        .contains("At id91: 1 slower", "Commit c9");
  }

  @Test
  void newJvm_isSaidOnce_andDoesNotFail() throws IOException {
    store(night -> slowerFromNine(night).replace("\"17\"", night < 9 ? "\"17\"" : "\"25\""));

    Invocation trend = Invocation.inThisJvm("trend", runs);

    assertThat(trend.exitCode()).isZero();
    assertThat(trend.out()).containsOnlyOnce("At night-9, the jvm changed from VM 17 to VM 25.");
  }

  @Test
  void dataJs_isRead_withItsParametersAndDirection() throws IOException {
    String entries =
        IntStream.range(0, 14)
            .mapToObj(
                night ->
                    """
                    {"commit": {"id": "commit%d"}, "date": %d, "tool": "jmh", "benches": [
                      {"name": "a.Cart.total ( {\\"size\\":\\"10\\"} )", "value": %d, "unit": "ops/s", "extra": "forks: 1\\nthreads: 4"}]}"""
                        .formatted(night, 1000 + night, night < 9 ? 100 : 80))
            .collect(joining(","));
    Path script =
        Files.writeString(
            runs.resolve("data.js"),
            "window.BENCHMARK_DATA = {\"entries\": {\"Benchmark\": [" + entries + "]}};\n");

    for (Path input : new Path[] {script, runs}) {
      assertThat(Invocation.inThisJvm("trend", input, "--format", "csv").out())
          .contains("a.Cart.total,thrpt,4,size=10,step,commit9,commit9,ops/s", "slower,stands");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "night-15.json, 2",
    "night-15/results.json, 2",
    "night-3.json, 0",
    "notes.txt, 0",
    "zips/a.json, 0"
  })
  void unreadableFile_isBadInput_ifItIsTheNewestRun(String file, int exitCode) throws IOException {
    store(night -> json("10", 10));
    FileUtils.write(runs.resolve(file).toFile(), "[{", UTF_8);

    assertThat(Invocation.inThisJvm("trend", runs).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void rowThatTheNewestRunLacks_failsUntilAccepted() throws IOException {
    store(night -> json(night < 14 ? "10" : "20", 10));
    Path accepted = Files.writeString(folder.resolve("accepted"), "night-14 size=10");

    Invocation red = Invocation.inThisJvm("trend", runs);

    assertThat(red.exitCode()).isOne();
    assertThat(red.out()).containsSubsequence("At night-14", "missing", "size=10");
    assertThat(Invocation.inThisJvm("trend", runs, "--accept", accepted).exitCode()).isZero();
  }

  /**
   * A new runner moves half of the rows at run 120, each by its own amount. Run 200 slows one row.
   */
  private static double level(int row, int night) {
    double moved = row % 2 == 0 && night >= 120 ? Math.pow(1.15 + row / 150.0, row % 4 - 1) : 1;
    return 100
        * moved
        * (row == 1 && night >= 200 ? 1.3 : 1)
        * (row == 3 && night >= 220 ? 0.7 : 1);
  }

  @Test
  void longHistory_hasOneFindingForEachCause_standingOnesFirst_withTheirCommits()
      throws IOException {
    Random random = new Random(1);
    List<String> entries = new ArrayList<>();
    for (int night = 0; night < 243; night++) {
      List<String> benches = new ArrayList<>();
      for (int row = 0; row < 72; row++) {
        benches.add(
            "{\"name\": \"org.shop.bench.SerializationBenchmark.writeCatalogue%d\", \"unit\": \"us/op\", \"value\": %s}"
                .formatted(row, level(row, night) * Math.exp(0.04 * random.nextGaussian())));
      }
      entries.add(
          """
          {"commit": {"id": "c%03d", "message": "<b>Change %1$d\\n\\nIts body", "url": "%s"}, "date": %1$d, "tool": "jmh", "benches": %s}"""
              .formatted(
                  night,
                  night == 120 ? "javascript:go()" : "https://example.org/c_" + night,
                  benches));
    }
    Path script =
        Files.writeString(
            runs.resolve("data.js"),
            "window.BENCHMARK_DATA = {\"entries\": {\"B\": " + entries + "}}");
    Path page = folder.resolve("trend.html");

    String out = Invocation.inThisJvm("trend", script, "-o", page).out();

    assertThat(out.lines().filter(line -> line.startsWith("At ")))
        .containsExactly(
            "At c200: 1 slower; 1 fails.",
            "At c120: 18 slower, 18 faster; 18 fail.",
            "At c220: 1 faster; none fails.");
    assertThat(out).contains("Commit c200: <b>Change 200\nhttps://example.org/c_200\n");
    assertThat(out.lines()).hasSizeLessThan(30).allMatch(line -> line.length() < 130);
    assertThat(page)
        .content(UTF_8)
        .contains("href=\"https://example.org/c_200\"", "&lt;b&gt;Change")
        .doesNotContain("javascript:go");
  }

  @Test
  void nothingToRead_isBadInput() {
    assertThat(Invocation.inThisJvm("trend", runs).exitCode()).isEqualTo(2);
    assertThat(Invocation.inThisJvm("trend", runs.resolve("absent")).err())
        .contains("no such file");
  }
}
