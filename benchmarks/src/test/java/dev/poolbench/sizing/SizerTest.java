package dev.poolbench.sizing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.poolbench.load.Arrivals;
import dev.poolbench.load.Distribution;
import dev.poolbench.load.ErlangC;
import dev.poolbench.load.LoadResult;
import dev.poolbench.load.Work;
import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizerTest {
  private static final Work EXAMPLE = new Work(200_000, 5_000_000);
  private static final long MILLISECOND = 1_000_000;

  private static Workload workload(double rate, Distribution distribution, Work mean) {
    return Workload.of(new Arrivals(rate, 1), distribution.around(mean));
  }

  /** A pool that is quick from some size on, and a generator that sends this share in time. */
  private static Trials quickFrom(int enough, double sent) {
    return (workload, workers, capacity) -> {
      Histogram total = new Histogram(2);
      total.recordValue((workers >= enough ? 10 : 100) * MILLISECOND);
      Histogram lag = new Histogram(2);
      lag.recordValue(Math.round((1 - sent) * 4000 * MILLISECOND));
      return new LoadResult(total, total, total, lag, 4, 8000, Math.round(8000 * sent), 8000, 0, 0);
    };
  }

  private static Advice advise(Workload workload, int targetMillis, Trials trials) {
    return new Sizer(workload, Duration.ofMillis(targetMillis), 2, trials).advise();
  }

  @ParameterizedTest
  @CsvSource({"1, 12", "12, 12", "13, 13", "17, 17"})
  void workers_areTheFewestThatBothEstimateAndRunsAccept(int enough, int expected) {
    Advice.Pool pool =
        (Advice.Pool) advise(workload(2000, Distribution.FIXED, EXAMPLE), 40, quickFrom(enough, 1));

    assertThat(pool.workers()).isEqualTo(expected);
    assertThat(pool.loads()).allMatch(at -> at.estimated().p99Nanos() < 40 * MILLISECOND);
    assertThat(pool.loads().get(2).estimated().goodput())
        .isCloseTo(expected / 0.0052, withinPercentage(2));
  }

  @Test
  void infeasible_saysWhy() {
    Workload example = workload(2000, Distribution.FIXED, EXAMPLE);

    assertThat(
            advise(
                workload(100, Distribution.EXPONENTIAL, new Work(0, 5 * MILLISECOND)),
                20,
                quickFrom(1, 1)))
        .asString()
        .containsPattern("own p99 is (22.9|23)");
    assertThat(
            advise(
                workload(3000, Distribution.FIXED, new Work(MILLISECOND, 0)), 40, quickFrom(1, 1)))
        .asString()
        .contains("3.00 cores");
    assertThat(advise(example, 40, quickFrom(1, 0.5)))
        .asString()
        .contains("generator could not keep up");
    assertThat(advise(example, 40, quickFrom(9999, 1))).asString().contains("p99 was still");
  }

  @Test
  void estimates_matchTheSingleServerFormulas() {
    // With one worker at half load, latency is exponential with a mean of twice the task's.
    Performance estimate =
        Simulation.of(
            workload(500, Distribution.EXPONENTIAL, new Work(0, MILLISECOND)),
            1,
            Simulation.UNBOUNDED);

    assertThat(estimate.p99Nanos() / 1e6).isCloseTo(2 * Math.log(100), withinPercentage(4));
    assertThat(ErlangC.meanWait(1, 0.5, 1)).isCloseTo(1, within(1e-9));
    assertThat(ErlangC.meanWait(2, 1, 1)).isCloseTo(1.0 / 3, within(1e-9));
  }

  @Test
  void hlog_givesItsTimes_orSaysWhyNot(@TempDir Path folder) throws IOException {
    Histogram micros = new Histogram(3);
    micros.recordValueWithCount(1000, 95);
    micros.recordValueWithCount(21_000, 5);
    Path log = folder.resolve("tasks.hlog");
    try (PrintStream out = new PrintStream(log.toFile(), UTF_8)) {
      new HistogramLogWriter(out).outputIntervalHistogram(0, 1, micros);
    }
    String text = Files.readString(log);

    Files.writeString(log, "\ufeff" + text.strip().replace("\n", "\r\n"));
    Workload workload = Workload.of(new Arrivals(1, 1), MeasuredTimes.read(log, null, 1000, 0));
    assertThat(workload.meanNanos() / 1e6).isCloseTo(2, withinPercentage(2));
    assertThat(workload.p99Nanos() / 1e6).isCloseTo(21, withinPercentage(1));

    for (String broken :
        List.of(text.substring(0, text.length() - 20), "hello", text + "oops\n" + text)) {
      Files.writeString(log, broken);
      assertThatThrownBy(() -> MeasuredTimes.read(log, null, 1000, 0))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("tasks.hlog");
    }
  }
}
