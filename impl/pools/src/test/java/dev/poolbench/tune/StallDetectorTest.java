package dev.poolbench.tune;

import static dev.poolbench.tune.Samples.at;
import static dev.poolbench.tune.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pool of four workers, whose last task ended at second 100. */
class StallDetectorTest {
  private final StallDetector detector = new StallDetector(at(100, 4, 1, 50, 3));

  private boolean isStalledAfter(double seconds, int queued, WorkerStates states) {
    PoolSample now = at(100 + seconds, 4, queued, 50, 3, states);
    detector.add(now, 4);
    detector.add(now, 4);
    return detector.isStalled(now);
  }

  private void assertPatience(double seconds, WorkerStates states) {
    assertThat(isStalledAfter(seconds - 0.001, 1, states)).isFalse();
    assertThat(isStalledAfter(seconds, 1, states)).isTrue();
  }

  @Test
  void oneLateSample_isNoStall_sinceTheJvmMayHavePaused() {
    PoolSample late = at(160, 4, 1, 50, 3);
    detector.add(late, 4);

    assertThat(detector.isStalled(late)).isFalse();
  }

  @Test
  void longTasks_areNoStall_ifNoTaskWaits() {
    assertThat(isStalledAfter(60, 0, WorkerStates.UNKNOWN)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "no task has ended, 1, 0, 0.1",
    "three task times, 10, 40, 3",
    "a window and a half, 2, 1, 3",
    "at least half a second, 1, 32, 0.5",
    "twenty missing tasks, 1, 80, 0.25"
  })
  void patience_followsTheLatestWindow(String rule, double window, long tasks, double patience) {
    detector.noteWindow(steady(4, 0, window, 4, 1, tasks));

    assertPatience(patience, WorkerStates.UNKNOWN);
  }

  @Test
  void tasksThatEndInWaves_getOneTaskTime() {
    detector.noteWindow(steady(100, 0, 1, 100, 1, 400));

    assertThat(isStalledAfter(0.25, 1, WorkerStates.UNKNOWN)).isFalse();
    assertThat(isStalledAfter(0.26, 1, WorkerStates.UNKNOWN)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"4, 0.25", "2, 1", "1, 4"})
  void workersThatFillTheCpu_getLonger_theMoreTheyCrowdIt(int processors, double patience) {
    assertPatience(patience, new WorkerStates(0, 4, processors));
    assertThat(detector.isCpuBound()).isTrue();
  }

  @Test
  void fullCpu_isNoExcuse_unlessMostWorkersCompute() {
    assertPatience(0.1, new WorkerStates(0, 2, 2));
  }

  @Test
  void surgeOfArrivals_isAStallAtOnce() {
    detector.noteWindow(steady(4, 0, 10, 4, 1, 40));

    // Two tasks would usually arrive in half a second.
    assertThat(isStalledAfter(0.5, 1 + 17, WorkerStates.UNKNOWN)).isFalse();
    assertThat(isStalledAfter(0.5, 1 + 18, WorkerStates.UNKNOWN)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "4, 1, 3, 1, true",
    "4, 0, 4, 1, true",
    "4, 0, 3, 1, false",
    "4, 1, 3, 0, false",
    "3, 1, 3, 1, false"
  })
  void deadlock_needsAFullPool_aBacklog_andAWorkerThatAwaitsAResult(
      int busy, int queued, long lost, int awaiting, boolean suspected) {
    PoolSample now = at(101, busy, queued, 50, lost, new WorkerStates(awaiting, 0, 2));
    detector.add(now, 4);

    assertThat(detector.mayBeDeadlocked(now)).isEqualTo(suspected);
  }
}
