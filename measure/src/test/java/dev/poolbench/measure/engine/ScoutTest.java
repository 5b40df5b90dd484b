package dev.poolbench.measure.engine;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScoutTest {
  private final Random random = new Random(1);

  /** Twenty turns of 50 ms, whose slices vary by a fifth. */
  private Scout watch(double firstSliceSpeed, int busyMillisInEachWait) {
    Scout scout = new Scout();
    for (int turn = 0; turn < 20; turn++) {
      long cpu = turn * (50L + busyMillisInEachWait);
      scout.sawTurn(
          operations(firstSliceSpeed),
          operations(1),
          ofMillis(50),
          ofMillis(cpu),
          ofMillis(cpu + 50));
    }
    return scout;
  }

  private long operations(double speed) {
    return Math.round(1000 * speed * Math.exp(0.2 * random.nextGaussian()));
  }

  @Test
  void noiseAndALittleCompiling_areNoReasonToFallBack() {
    for (int jvm = 0; jvm < 30; jvm++) {
      assertThatCode(() -> Scout.judge(List.of(watch(1, 3)))).doesNotThrowAnyException();
    }
  }

  @Test
  void coldStart_isOne() {
    assertThatThrownBy(() -> Scout.judge(List.of(watch(0.8, 0), watch(0.8, 0), watch(0.8, 0))))
        .hasMessageContaining("slower after each wait");
  }

  private Scout afterAWarmupThatEndsAt(double speed) {
    Scout scout = watch(1, 0);
    for (int slice = 0; slice < 20; slice++) {
      scout.sawUnbroken(operations(slice < 10 ? 1 : speed), ofMillis(25));
    }
    return scout;
  }

  @Test
  void unbrokenRunThatGetsFarFaster_isOne_unlessDriftCouldExplainIt() {
    assertThatThrownBy(
            () -> Scout.judge(List.of(afterAWarmupThatEndsAt(2.2), afterAWarmupThatEndsAt(2.2))))
        .hasMessageContaining("slower after each wait");
    assertThatCode(
            () -> Scout.judge(List.of(afterAWarmupThatEndsAt(1.4), afterAWarmupThatEndsAt(1.4))))
        .doesNotThrowAnyException();
    assertThatCode(() -> Scout.judge(List.of(afterAWarmupThatEndsAt(2.2))))
        .doesNotThrowAnyException();
  }

  @Test
  void workWhileWaiting_isOne() {
    assertThatThrownBy(() -> Scout.judge(List.of(watch(1, 15))))
        .hasMessageContaining("while the JVM waits");
  }
}
