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

  /** Sixteen workers are busy in one of four samples, so the mean is four. */
  private static SampleWindow burst(int second, int size, int queued) {
    long before = 400L * second;
    return SampleWindow.after(at(second, 0, 0, before, 0), size)
        .and(at(second + 0.25, 16, queued, before, 0))
        .and(at(second + 0.5, 0, 0, before + 400, 0))
        .and(at(second + 0.75, 0, 0, before + 400, 0))
        .and(at(second + 1, 0, 0, before + 400, 0));
  }

  @ParameterizedTest
  @CsvSource({"40, 22", "0, 8"})
  void bursts_getWorkersForTheirPeak_onlyIfTheyMakeTasksWait(int queued, int size) {
    demand.add(burst(0, 16, queued));
    assertThat(demand.size()).as("one window of bursts is too noisy").isEqualTo(16);
    demand.add(burst(1, 16, queued));

    assertThat(demand.size()).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource({"5, 22", "12, 8"})
  void bursts_areForgotten_afterTenSteadySeconds(int steadySeconds, int size) {
    demand.add(burst(0, 22, 40));
    for (int second = 1; second <= steadySeconds; second++) {
      demand.add(window(second, 22, 4, 0, 400));
    }
    for (int second = 1; second <= 15; second++) {
      demand.add(burst(steadySeconds + second, 22, 0));
    }

    assertThat(demand.size()).isEqualTo(size);
  }

  @Test
  void steadyWaits_areNoBursts() {
    for (int second = 0; second < 2; second++) {
      demand.add(window(second, 16, 4, 5, 400));
    }
    for (int second = 2; second < 8; second++) {
      demand.add(burst(second, 16, 0));
    }

    assertThat(demand.size()).isEqualTo(8);
  }
}
