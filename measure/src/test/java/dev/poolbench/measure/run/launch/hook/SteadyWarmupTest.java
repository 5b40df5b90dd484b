package dev.poolbench.measure.run.launch.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SteadyWarmupTest {
  /** The slice after which the warm-up ends, counted from 1. */
  private static int endOf(IntToLongFunction operations, IntToLongFunction compiledMillis) {
    SteadyWarmup warmup = new SteadyWarmup();
    return IntStream.rangeClosed(1, 200)
        .filter(
            slice ->
                warmup.isSteadyAfter(
                    operations.applyAsLong(slice), compiledMillis.applyAsLong(slice)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void warmup_goesOnWhileTheCompilersWork_orTheSpeedChanges() {
    assertThat(endOf(slice -> 1000, slice -> 500)).isEqualTo(24);
    assertThat(endOf(slice -> 1000, slice -> 20L * Math.min(slice, 40))).isEqualTo(52);
    assertThat(endOf(slice -> 100L * Math.min(slice, 50), slice -> 500)).isGreaterThan(60);
    assertThat(endOf(slice -> 100L * Math.max(60 - slice, 10), slice -> 500)).isGreaterThan(60);
  }
}
