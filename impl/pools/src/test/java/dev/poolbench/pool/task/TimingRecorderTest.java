package dev.poolbench.pool.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.monitor.Timings;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimingRecorderTest {
  private static final long SECOND = 1_000_000_000;
  private final TimingRecorder recorder = new TimingRecorder(Duration.ofSeconds(60), 0);

  @Test
  void recentWindow_forgetsOldTimes_evenIfNobodyReadMeanwhile() {
    recorder.recordWait(100, SECOND);
    recorder.recordWait(7, 90 * SECOND);

    Timings timings = recorder.read(91 * SECOND);
    assertThat(timings.recentQueueWait().max()).isEqualTo(Duration.ofNanos(7));
    assertThat(timings.queueWait().max()).isEqualTo(Duration.ofNanos(100));
    assertThat(recorder.read(139 * SECOND).recentQueueWait().count()).isOne();
    assertThat(recorder.read(150 * SECOND).recentQueueWait().count()).isZero();
    assertThat(timings.recentQueueWait().count()).as("an earlier reading").isOne();
  }
}
