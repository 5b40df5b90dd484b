package dev.poolbench.measure.run.slices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.run.launch.IterationSettings;
import dev.poolbench.measure.run.launch.IterationSettings.Iterations;
import dev.poolbench.measure.run.launch.JmhJsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.results.BenchmarkResult;

class SliceJoinerTest {
  /** One slice does 100 operations in 25 ms. The other stalls, and does 10 in 250 ms. */
  @ParameterizedTest
  @CsvSource({"thrpt, ops/ms, 4, 0.04, 0.4", "avgt, ms/op, 0.25, 25, 2.5"})
  void iteration_isAllTheOperationsOverAllTheTime(
      String mode, String unit, double quick, double stalled, double whole, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("fork.json"),
            """
            [{"benchmark": "a.B.c", "mode": "%s", "warmupTime": "25 ms", "measurementTime": "25 ms",
              "primaryMetric": {"scoreUnit": "%s", "rawData": [[%s, %s]]},
              "secondaryMetrics": {
                "slice.operations": {"scoreUnit": "#", "score": 110, "rawData": [[100, 10]]},
                "gc.count": {"scoreUnit": "counts", "score": 3, "rawData": [[1, 2]]},
                "gc.alloc.rate.norm": {"scoreUnit": "B/op", "score": 19, "rawData": [[8, 30]]}}}]
            """
                .formatted(mode, unit, quick, stalled));
    Iterations one = new Iterations(1, IterationSettings.SLICE.multipliedBy(2));

    BenchmarkResult joined =
        SliceJoiner.join(
            JmhJsonReader.read(file).get(0),
            new IterationSettings(
                one, one, IterationSettings.JMH_TIMEOUT, IterationSettings.Turns.SLICES));

    assertThat(joined.getPrimaryResult().getScore()).isCloseTo(whole, within(1e-9));
    assertThat(joined.getIterationResults()).hasSize(1);
    assertThat(joined.getSecondaryResults()).containsOnlyKeys("gc.count", "gc.alloc.rate.norm");
    assertThat(joined.getSecondaryResults().get("gc.alloc.rate.norm").getScore()).isEqualTo(10);
    assertThat(joined.getSecondaryResults().get("gc.count").getScore()).isEqualTo(3);
    assertThat(joined.getParams().getMeasurement().getTime()).hasToString("50 ms");
  }
}
