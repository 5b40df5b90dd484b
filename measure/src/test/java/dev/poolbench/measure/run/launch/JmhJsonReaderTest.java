package dev.poolbench.measure.run.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

class JmhJsonReaderTest {
  @TempDir Path folder;

  /** A gate stores what it has read from a jar's own JSON, so nothing may be lost on the way. */
  @Test
  void whatJmhWrote_inEveryMode_isWrittenAgainAlike() throws Exception {
    Path original = folder.resolve("original.json");
    new Runner(
            new OptionsBuilder()
                .include("Plain.spin")
                .mode(Mode.All)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(10))
                .addProfiler("gc")
                .verbosity(VerboseMode.SILENT)
                .resultFormat(ResultFormatType.JSON)
                .result(original.toString())
                .build())
        .run();
    Path copy = folder.resolve("copy.json");

    ResultFormatFactory.getInstance(ResultFormatType.JSON, copy.toString())
        .writeOut(
            JmhJsonReader.read(original).stream()
                .map(fork -> new RunResult(fork.getParams(), List.of(fork)))
                .toList());

    assertThat(ResultFiles.read(original).primary()).hasSize(4);
    assertThat(rowsOf(copy))
        .usingRecursiveComparison()
        .withEqualsForType(
            (a, b) -> a.equals(b) || Math.abs(a - b) <= 1e-6 * Math.abs(b), Double.class)
        .isEqualTo(rowsOf(original));
  }

  /** The second has no raw data for its primary score, as with {@code jmh.json.rawData=false}. */
  @ParameterizedTest
  @ValueSource(strings = {"[[1, 2, 3]]", "[]"})
  void percentileOfAGroupsMethod_keepsItsScore(String primary) throws IOException {
    String json =
        """
        [{"benchmark": "a.B.group", "mode": "avgt", "warmupTime": "1 s", "measurementTime": "1 s",
          "primaryMetric": {"scoreUnit": "us/op", "score": 2, "rawData": %s},
          "secondaryMetrics": {"get:p0.99": {"scoreUnit": "us/op", "score": 130, "rawData": [[100, 110, 900]]}}}]
        """;

    BenchmarkResult fork =
        JmhJsonReader.read(Files.writeString(folder.resolve("fork.json"), json.formatted(primary)))
            .get(0);

    assertThat(fork.getPrimaryResult().getScore()).isCloseTo(2, within(1e-9));
    assertThat(fork.getSecondaryResults().get("get:p0.99").getScore()).isEqualTo(130);
  }

  /** Zeros do not show whether they are summed or averaged, which decides only their error. */
  private static List<Row> rowsOf(Path file) throws IOException {
    return ResultFiles.read(file).rows().values().stream().filter(row -> row.score() > 0).toList();
  }
}
