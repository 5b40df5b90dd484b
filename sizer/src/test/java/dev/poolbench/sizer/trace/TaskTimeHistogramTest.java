package dev.poolbench.sizer.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.search.Assumptions;
import dev.poolbench.sizer.search.RandomTraffic;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.search.TaskGroup;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.DoubleHistogram;
import org.HdrHistogram.EncodableHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskTimeHistogramTest {
  @TempDir Path folder;

  private Path logOf(EncodableHistogram interval) throws IOException {
    Path log = folder.resolve("tasks.hlog");
    try (PrintStream out = new PrintStream(log.toFile(), UTF_8)) {
      new HistogramLogWriter(out).outputIntervalHistogram(0, 1, interval);
    }
    return log;
  }

  private static void assertMeanIs2AndP99Is21Millis(TaskTimeHistogram times) {
    TaskGroup tasks =
        SizingProblem.of(
                new RandomTraffic(new Arrivals(1, 1), Tasks.ofOneKind(times.tasks(0))),
                new Targets(List.of(new Targets.Target("", Duration.ofSeconds(1)))))
            .groups()
            .get(0);
    assertThat(tasks.meanNanos() / 1e6).isCloseTo(2, withinPercentage(2));
    assertThat(tasks.ownP99Nanos() / 1e6).isCloseTo(21, withinPercentage(1));
  }

  @Test
  void log_givesItsTimes_orSaysWhyNot() throws IOException {
    Histogram micros = new Histogram(3);
    micros.recordValueWithCount(1000, 95);
    micros.recordValueWithCount(21_000, 5);
    Path log = logOf(micros);
    String text = Files.readString(log);

    Files.writeString(log, "\ufeff" + text.strip().replace("\n", "\r\n"));
    assertMeanIs2AndP99Is21Millis(TaskTimeHistogram.read(log, null, 1000));

    for (String broken :
        List.of(text.substring(0, text.length() - 20), "hello", text + "oops\n" + text)) {
      Files.writeString(log, broken);
      assertThatThrownBy(() -> TaskTimeHistogram.read(log, null, 1000))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("tasks.hlog");
    }
  }

  @Test
  void logOfFractions_isRead_andItsRateIsHeldAgainstTheGivenOne() throws IOException {
    DoubleHistogram seconds = new DoubleHistogram(3);
    seconds.recordValueWithCount(0.001, 95);
    seconds.recordValueWithCount(0.021, 5);
    TaskTimeHistogram times = TaskTimeHistogram.read(logOf(seconds), null, 1_000_000_000);
    Assumptions assumptions = new Assumptions();
    assumptions.histogram(times, 50, 0);

    assertMeanIs2AndP99Is21Millis(times);
    assertThat(String.join("\n", assumptions.onCores(2)))
        .startsWith("A histogram shows no bursts")
        .contains("busiest interval had 100.");
  }
}
