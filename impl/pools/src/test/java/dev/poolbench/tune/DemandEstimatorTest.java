package dev.poolbench.tune;

import static dev.poolbench.tune.Samples.at;
import static dev.poolbench.tune.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemandEstimatorTest {
  private final DemandEstimator demand = new DemandEstimator();

  /** Adds windows of a second each, and returns the size that is wanted after each. */
  private List<Integer> wanted(int seconds, int size, int busy, int queued, long rate) {
    List<Integer> sizes = new ArrayList<>();
    for (int second = 0; second < seconds; second++) {
      demand.add(window(second, size, busy, queued, rate));
      sizes.add(demand.size());
    }
    return sizes;
  }

  private static SampleWindow window(int second, int size, int busy, int queued, long rate) {
    return SampleWindow.after(at(second, busy, queued, second * rate, 0), size)
        .and(at(second + 1, busy, queued, (second + 1) * rate, 0));
  }

  @Test
  void longWaits_growThePoolAtOnce() {
    assertThat(wanted(1, 16, 16, 10, 1600)).containsExactly(23);
  }

  @Test
  void shortWaits_growItAfterTwoSeconds() {
    assertThat(wanted(2, 16, 16, 2, 1600)).containsExactly(16, 23);
  }

  @Test
  void busyWorkers_withoutWaits_changeNothing() {
    assertThat(wanted(6, 16, 16, 0, 1600)).containsOnly(16);
  }

  @Test
  void manyIdleWorkers_leaveAfterTwoSeconds() {
    assertThat(wanted(2, 38, 16, 0, 1600)).containsExactly(38, 23);
  }

  @Test
  void aFewIdleWorkers_leaveAfterFive() {
    assertThat(wanted(5, 27, 16, 0, 1600)).containsExactly(27, 27, 27, 27, 23);
  }

  @Test
  void veryFewIdleWorkers_stay() {
    assertThat(wanted(8, 26, 16, 0, 1600)).containsOnly(26);
  }

  @Test
  void slowTasks_areWatchedForLonger() {
    assertThat(wanted(4, 38, 16, 0, 16)).containsExactly(38, 38, 38, 23);
  }

  @Test
  void last_mergesOnlyWindowsOfThePresentSize() {
    demand.add(steady(4, 0, 1, 1, 0, 0));
    demand.add(steady(8, 1, 2, 1, 0, 0));
    demand.add(steady(8, 2, 3, 1, 0, 0));

    assertThat(demand.last(1).seconds()).isEqualTo(1);
    assertThat(demand.last(9).seconds()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"0.25, 41", "1, 20"})
  void keepsTenSeconds_butAtLeastTwentyWindows(double each, int kept) {
    for (int i = 0; i < 100; i++) {
      demand.add(steady(4, i * each, (i + 1) * each, 1, 0, 0));
    }

    assertThat(demand.windows()).hasSize(kept);
  }
}
