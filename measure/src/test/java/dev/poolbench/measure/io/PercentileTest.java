package dev.poolbench.measure.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class PercentileTest {
  @Test
  void iterations_areMerged_notAveraged() {
    Percentile quiet = p99Of(1_000, 1000);
    Percentile stalled = p99Of(1_000_000, 5);

    assertThat(quiet.getIterationAggregator().aggregate(List.of(quiet, stalled)).getScore())
        .isCloseTo(1, withinPercentage(1));
  }

  private static Percentile p99Of(long nanos, int count) {
    Histogram histogram = new Histogram(1_000_000_000, 2);
    histogram.recordValueWithCount(nanos, count);
    return new Percentile("total.p99", histogram, 99);
  }
}
