package dev.poolbench.pool.timing;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.monitor.Durations;
import dev.poolbench.monitor.Timings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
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

  @Test
  void window_slidesInSixths_fromWhenItBegan() {
    TimingRecorder late = new TimingRecorder(Duration.ofSeconds(60), 1_000 * SECOND);
    late.recordRun(1, 1_009 * SECOND);
    late.recordRun(2, 1_010 * SECOND);
    late.recordRun(3, 1_025 * SECOND);

    assertThat(
            IntStream.of(1_059, 1_060, 1_069, 1_070, 1_080)
                .mapToLong(time -> late.read(time * SECOND).recentRunTime().count()))
        .containsExactly(3L, 2L, 2L, 1L, 0L);
    assertThat(late.read(1_080 * SECOND).runTime().count()).isEqualTo(3);
  }

  @Test
  void durations_giveTheirFigures_andACopyOfTheHistogram() {
    IntStream.of(10, 20, 90).forEach(nanos -> recorder.recordRun(nanos, 0));
    Durations runs = recorder.read(0).runTime();

    runs.histogram().reset();

    assertThat(runs.mean()).isEqualTo(Duration.ofNanos(40));
    assertThat(runs).hasToString("count=3 p50=PT0.00000002S p99=PT0.00000009S max=PT0.00000009S");
  }

  @Test
  void anotherThread_canRead_afterAWorkerHasEndedASlice() throws Exception {
    recorder.recordRun(1, 10 * SECOND);
    recorder.read(10 * SECOND);

    assertThat(
            CompletableFuture.supplyAsync(() -> recorder.read(10 * SECOND))
                .get(20, SECONDS)
                .runTime()
                .count())
        .isOne();
  }

  @Test
  void timesFromManyThreads_areEachCountedOnce() throws Exception {
    for (int i = 0; i < 32; i++) {
      Thread worker = new Thread(() -> recorder.recordRun(1, 0));
      worker.start();
      worker.join();
    }

    assertThat(recorder.read(0).recentRunTime().count()).isEqualTo(32);
    assertThat(recorder.read(0).runTime().count()).isEqualTo(32);
  }

  @Test
  void listenerThatThrows_isReportedToItsThread() throws InterruptedException {
    List<Throwable> reported = new CopyOnWriteArrayList<>();
    RuntimeException planted = new IllegalStateException();
    recorder.addListeners(
        nanos -> {},
        nanos -> {
          throw planted;
        });
    Thread worker =
        new Thread(
            () -> {
              recorder.recordRun(1, 0);
              recorder.recordRun(1, 0);
            });
    worker.setUncaughtExceptionHandler((thread, failure) -> reported.add(failure));

    worker.start();
    worker.join();

    assertThat(reported).containsExactly(planted, planted);
  }
}
