package dev.poolbench.measure.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page, for results of which nothing is known but what JMH writes. */
class ReportTest {
  @TempDir Path folder;

  private Run run(String... rows) throws IOException {
    return ResultFiles.read(
        Files.writeString(
            Files.createTempFile(folder, "r", ".csv"),
            "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: codec\n"
                + String.join("\n", rows)));
  }

  private static String row(String codec, double micros) {
    return "a.B.m,avgt,1,25," + micros + ",0.1,us/op," + codec;
  }

  private static Report report(Run run, Run before) {
    return Report.of(
        run,
        Conventions.JMH.contenders().in(run, List.of()),
        Conventions.JMH,
        before,
        ToleranceRules.DEFAULT);
  }

  @Test
  void bars_comeBestFirst_inProportion_withTheBestAsBaseline() throws IOException {
    Report report = report(run(row("zip", 40), row("lz4", 10)), null);

    List<BarChart.Bar> bars = report.speed().get(0).bars();
    assertThat(bars)
        .extracting(BarChart.Bar::name, BarChart.Bar::baseline, BarChart.Bar::note)
        .containsExactly(tuple("lz4", true, "1.00x"), tuple("zip", false, "0.25x"));
    assertThat(bars.get(1).length() / bars.get(0).length()).isBetween(3.95, 4.05);
    assertThat(report.findings()).contains("B.m: lz4 leads; the best score is 10 µs/op.");
    assertThat(report.cpu()).isEmpty();
  }

  @Test
  void scoresWithinTheNoise_haveNoLeader() throws IOException {
    assertThat(report(run(row("zip", 10.1), row("lz4", 10)), null).findings().get(0))
        .contains("cannot tell the 2 contenders apart");
  }

  @Test
  void regressions_comeFirst() throws IOException {
    Table changes =
        report(run(row("lz4", 5), row("zip", 80)), run(row("lz4", 10), row("zip", 40)))
            .changes()
            .orElseThrow();

    assertThat(changes.rows())
        .map(row -> row.get(changes.columns().indexOf("verdict")))
        .containsExactly("slower", "faster");
  }

  @Test
  void percentilesOfSampleMode_areCharted() throws IOException {
    Run run =
        run(
            "a.B.m,sample,1,900,2.5,0.1,ms/op,zip",
            "a.B.m:p0.50,sample,1,1,2.0,NaN,ms/op,zip",
            "a.B.m:p0.99,sample,1,1,8.0,NaN,ms/op,zip");

    assertThat(report(run, null).latency())
        .singleElement()
        .extracting(LatencyChart::table)
        .isEqualTo(
            new Table(List.of("contender", "p50", "p99"), List.of(List.of("zip", "2 ms", "8 ms"))));
  }
}
