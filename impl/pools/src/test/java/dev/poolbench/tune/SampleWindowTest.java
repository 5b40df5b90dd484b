package dev.poolbench.tune;

import static dev.poolbench.tune.Samples.at;
import static dev.poolbench.tune.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleWindowTest {
  /**
   * In 2 s, 100 tasks end, 4 are lost and the queue grows by 6. First 2 workers are busy, then 6.
   */
  private final SampleWindow window =
      SampleWindow.after(at(10, 0, 2, 500, 30), 8)
          .and(at(11, 2, 4, 540, 30))
          .and(at(12, 6, 8, 600, 34));

  @Test
  void figures_followFromTheSamples() {
    assertThat(window.busy()).isEqualTo(4);
    assertThat(window.rate()).isEqualTo(50);
    assertThat(window.arrivalRate()).isEqualTo(55);
    assertThat(window.taskSeconds()).isEqualTo(0.08);
    assertThat(window.concurrencySeenByTasks()).isEqualTo(4);
    assertThat(window.error()).isCloseTo(Math.sqrt(0.01 + 0.125), within(1e-9));
    assertThat(window)
        .hasToString(
            "4.0 of 8 workers were busy and 6.0 tasks queued; 50 a second ended, after 80.0 ms each");
  }

  @Test
  void demand_isTheLoad_withSpareWorkers_andSomeForTheQueue() {
    double load = 55 * 0.08;

    assertThat(window.demand(false))
        .isCloseTo(load + 1.5 * Math.sqrt(load) + 0.5 + 8 * 0.08, within(1e-9));
  }

  @Test
  void idlePool_hasFiniteFigures() {
    SampleWindow idle = steady(4, 0, 1, 0, 0, 0);

    assertThat(idle.error()).isOne();
    assertThat(idle.demand(true)).isEqualTo(0.5);
    assertThat(idle.waitsOver(0.1)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "0.19, 4, 1, 1000, false",
    "0.2, 4, 1, 40, true",
    "0.9, 4, 0, 39, false",
    "0.9, 100, 1, 99, false",
    "1, 4, 1, 8, true",
    "1, 4, 1, 7, false",
    "1, 100, 1, 40, true",
    "1, 4, 0, 0, true"
  })
  void isFull_onceEnoughTasksHaveEnded_orNoneWaits(
      double seconds, int busy, int queued, long tasks, boolean full) {
    assertThat(steady(100, 0, seconds, busy, queued, tasks).isFull()).isEqualTo(full);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, 9, false",
    "1, 0, 10, true",
    "0.9, 0, 100, false",
    "1, 36, 30, false",
    "1, 36, 31, true"
  })
  void fallsBehind_ifTheQueueGrowsByMoreThanChance(
      double seconds, long tasks, int growth, boolean behind) {
    SampleWindow grown =
        SampleWindow.after(at(0, 1, 5, 9, 0), 1).and(at(seconds, 1, 5 + growth, 9 + tasks, 0));

    assertThat(grown.fallsBehind()).isEqualTo(behind);
  }

  @ParameterizedTest
  @CsvSource({"5, 0, false", "6, 0, true", "0, 1, false", "0, 2, true"})
  void waitsOver_countsQueuedAndLostTasks(int queued, long lost, boolean waits) {
    SampleWindow busy =
        SampleWindow.after(at(0, 10, 0, 0, 3), 10).and(at(1, 10, queued, 100, 3 + lost));

    assertThat(busy.waitsOver(0.5)).isEqualTo(waits);
  }
}
