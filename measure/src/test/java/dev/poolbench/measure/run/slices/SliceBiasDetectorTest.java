package dev.poolbench.measure.run.slices;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SliceBiasDetectorTest {
  private final Random random = new Random(1);

  /** Twenty turns of 50 ms, whose slices vary by a fifth. */
  private SliceBiasDetector watch(double firstSliceSpeed, int busyMillisInEachWait) {
    SliceBiasDetector detector = new SliceBiasDetector();
    for (int turn = 0; turn < 20; turn++) {
      long cpu = turn * (50L + busyMillisInEachWait);
      detector.sawTurn(
          operations(firstSliceSpeed),
          operations(1),
          ofMillis(50),
          ofMillis(cpu),
          ofMillis(cpu + 50));
    }
    return detector;
  }

  private long operations(double speed) {
    return Math.round(1000 * speed * Math.exp(0.2 * random.nextGaussian()));
  }

  @Test
  void noiseAndALittleCompiling_areNoReasonToFallBack() {
    for (int jvm = 0; jvm < 30; jvm++) {
      assertThat(SliceBiasDetector.judge(List.of(watch(1, 3)))).isEmpty();
    }
  }

  @Test
  void coldStart_isOne() {
    assertThat(SliceBiasDetector.judge(List.of(watch(0.8, 0), watch(0.8, 0), watch(0.8, 0))))
        .get()
        .asString()
        .contains("slower after each wait");
  }

  private SliceBiasDetector afterAWarmupThatEndsAt(double speed) {
    SliceBiasDetector detector = watch(1, 0);
    for (int slice = 0; slice < 20; slice++) {
      detector.sawUnbroken(operations(slice < 10 ? 1 : speed), ofMillis(25));
    }
    return detector;
  }

  @Test
  void unbrokenRunThatGetsFarFaster_isOne_unlessDriftCouldExplainIt() {
    assertThat(
            SliceBiasDetector.judge(
                List.of(afterAWarmupThatEndsAt(2.2), afterAWarmupThatEndsAt(2.2))))
        .get()
        .asString()
        .contains("slower after each wait");
    assertThat(
            SliceBiasDetector.judge(
                List.of(afterAWarmupThatEndsAt(1.4), afterAWarmupThatEndsAt(1.4))))
        .isEmpty();
    assertThat(SliceBiasDetector.judge(List.of(afterAWarmupThatEndsAt(2.2)))).isEmpty();
  }

  @Test
  void workWhileWaiting_isOne() {
    assertThat(SliceBiasDetector.judge(List.of(watch(1, 15))))
        .get()
        .asString()
        .contains("while the JVM waits");
  }
}
