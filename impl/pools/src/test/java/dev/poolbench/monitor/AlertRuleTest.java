package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertRuleTest {
  private static final long MILLI = 1_000_000;

  /** Of a pool with 3 of at most 4 workers busy and a queue of 10. */
  private static Snapshot figures(int depth, long rejected, int waitsEnded) {
    Histogram nanos = new Histogram(2);
    nanos.recordValueWithCount(100, waitsEnded);
    Durations times = new Durations(nanos);
    Optional<Timings> timings = Optional.of(new Timings(times, times, times, times));
    return new Snapshot(
        Snapshot.State.RUNNING,
        1,
        4,
        3,
        3,
        3,
        depth,
        10,
        0,
        0,
        0,
        rejected,
        timings,
        Duration.ZERO,
        Optional.empty(),
        0);
  }

  @ParameterizedTest
  @CsvSource({"QUEUE_USE, 0.6", "BUSY_SHARE, 0.75", "REJECTIONS, 5", "SLOW_WAITS, 0.0001"})
  void valueAtTheThreshold_isRaised(Alert.Kind kind, double value) {
    Snapshot now = figures(6, 7, 1);

    assertThat(new AlertRule(kind, value, 0).check(figures(0, 2, 0), now, 0))
        .contains(new Alert(kind, false, value, value, now, Optional.empty(), List.of()));
  }

  @Test
  void stall_lastsWhileTasksWaitAndNoneStarts() {
    AlertRule rule = new AlertRule(Alert.Kind.SLOW_WAITS, 0, 0);
    List<Snapshot> eachMilli =
        List.of(
            figures(0, 0, 1),
            figures(1, 0, 1),
            figures(1, 0, 1),
            figures(1, 0, 1),
            figures(1, 0, 2),
            figures(1, 0, 2),
            figures(0, 0, 2));

    assertThat(
            IntStream.range(1, eachMilli.size())
                .map(
                    i ->
                        (int)
                            rule.check(eachMilli.get(i - 1), eachMilli.get(i), i * MILLI)
                                .orElseThrow()
                                .value()))
        .containsExactly(0, 1, 2, 0, 1, 0);
  }

  @Test
  void coolDown_silencesRepeatsAndFlapping() {
    AlertRule rule = new AlertRule(Alert.Kind.QUEUE_USE, 0.5, 4);
    int[] depths = {9, 9, 0, 9, 9, 9, 9, 9, 9, 0, 0};
    StringBuilder heard = new StringBuilder();

    for (int time = 0; time < depths.length; time++) {
      Snapshot now = figures(depths[time], 0, 0);
      heard.append(
          rule.check(now, now, time).map(alert -> alert.recovered() ? "r" : "A").orElse("."));
    }

    assertThat(heard).hasToString("A.r.A...Ar.");
  }
}
