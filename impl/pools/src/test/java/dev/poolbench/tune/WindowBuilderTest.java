package dev.poolbench.tune;

import static dev.poolbench.tune.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowBuilderTest {
  private final WindowBuilder windows = new WindowBuilder(at(0, 0, 0, 0, 0));

  /** Ten workers end tasks of this length, and at second 10 the pool is resized. */
  private void resizeAfterTasksOf(double seconds, boolean larger) {
    windows.add(at(0, 10, 0, 0, 0), 10, true);
    assertThat(windows.add(at(10, 10, 0, Math.round(100 / seconds), 0), 10, true)).isNotNull();
    windows.noteResize(at(10, 10, 0, 5000, 0), larger);
  }

  private boolean beginsAWindow(PoolSample sample, int size) {
    windows.add(sample, size, true);
    return windows.add(at(100, size, 0, 9000, 0), size, true) != null;
  }

  @ParameterizedTest
  @CsvSource({
    "1, 10.9, 19, false",
    "1, 11, 0, true",
    "1, 10.1, 20, true",
    "100, 29, 0, false",
    "100, 30, 0, true"
  })
  void afterGrowth_waitsForOneTaskTime_orATaskForEachWorker(
      double taskSeconds, double second, int ended, boolean begins) {
    resizeAfterTasksOf(taskSeconds, true);

    assertThat(beginsAWindow(at(second, 20, 0, 5000 + ended, 0), 20)).isEqualTo(begins);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 10.1, 5, true",
    "1, 12.9, 6, false",
    "1, 13, 6, true",
    "0.1, 10.4, 6, false",
    "0.1, 10.5, 6, true"
  })
  void afterShrinking_waitsForTheSurplusWorkers_butNotForEver(
      double taskSeconds, double second, int busy, boolean begins) {
    resizeAfterTasksOf(taskSeconds, false);

    assertThat(beginsAWindow(at(second, busy, 0, 5000, 0), 5)).isEqualTo(begins);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void growingQueue_endsAWindowEarly_ifAllowed(boolean allowed) {
    windows.add(at(0, 10, 0, 0, 0), 10, allowed);

    assertThat(windows.add(at(1, 10, 100, 0, 0), 10, allowed) != null).isEqualTo(allowed);
  }
}
