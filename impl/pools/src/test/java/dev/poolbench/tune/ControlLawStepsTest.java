package dev.poolbench.tune;

import static dev.poolbench.tune.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.tune.Decision.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The law's single decisions, on loads without noise. */
class ControlLawStepsTest {
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  private ControlLaw law;
  private int size;
  private int ticks;
  private double completed;

  private void start(int min, int max, int first) {
    size = first;
    law = new ControlLaw(min, max, first, at(0, 0, 0, 0, 10));
  }

  /** Samples every 10 ms until the law decides, but for at most this long. */
  private Optional<Resize> next(
      double seconds, int busy, int queued, double rate, WorkerStates states) {
    for (int i = 0; i < Math.round(100 * seconds); i++) {
      completed += rate / 100;
      Optional<Resize> resize =
          law.decide(at(++ticks / 100.0, busy, queued, (long) completed, 10, states));
      if (resize.isPresent()) {
        size = resize.get().to();
        return resize;
      }
    }
    return Optional.empty();
  }

  /** Tasks always wait, and each needs one of these slots for 10 ms. */
  private List<String> overload(double seconds, int slots) {
    List<String> steps = new ArrayList<>();
    for (long end = ticks + Math.round(100 * seconds); ticks < end; ) {
      next(0.01, size, 100, 100.0 * Math.min(size, slots), WorkerStates.UNKNOWN)
          .map(ControlLawStepsTest::step)
          .ifPresent(steps::add);
    }
    return steps;
  }

  private static String step(Resize resize) {
    return resize.reason() + " " + resize.to();
  }

  @Test
  void busyMaximum_isProbed_andRestoredIfEveryWorkerHelps() {
    start(1, 20, 20);

    assertThat(overload(29, NO_LIMIT)).containsExactly("PROBING 9", "NO_LIMIT 20");
    assertThat(overload(3, NO_LIMIT)).containsExactly("PROBING 9", "NO_LIMIT 20");
  }

  @Test
  void limit_isFoundFromBelow_andCheckedAgainAfterThirtySeconds() {
    start(1, 20, 20);

    assertThat(overload(29, 8)).containsExactly("PROBING 9", "PROBING 4", "LIMIT_FOUND 11");
    assertThat(law.growWhenFull()).isEmpty();
    assertThat(overload(3, 8)).containsExactly("PROBING 5", "LIMIT_FOUND 11");
  }

  @Test
  void probe_keepsTwoWorkers() {
    start(1, 20, 20);

    assertThat(overload(5, 1))
        .containsExactly("PROBING 9", "PROBING 4", "PROBING 2", "LIMIT_FOUND 3");
  }

  @Test
  void muchSlowerTasks_liftALimit_withoutAProbe() {
    start(1, 20, 20);
    overload(5, 8);

    assertThat(next(2, size, 100, 100, WorkerStates.UNKNOWN).map(ControlLawStepsTest::step))
        .hasValue("TASKS_WAIT 20");
  }

  @Test
  void stall_liftsALimit() {
    start(1, 20, 20);
    overload(5, 8);

    assertThat(next(1, size, 1, 0, WorkerStates.UNKNOWN).map(ControlLawStepsTest::step))
        .hasValue("STALLED 13");
    assertThat(law.mostWhenFull()).isEqualTo(20);
  }

  @Test
  void nestedTasks_liftALimit() {
    start(1, 200, 200);
    overload(9, 8);
    assertThat(law.mostWhenFull()).isLessThan(20);

    assertThat(next(0.01, size, 1, 0, new WorkerStates(1, 0, 2))).isPresent();
    assertThat(law.mostWhenFull()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({"0, 14", "4, 8"})
  void stall_growsBeyondTheBacklog_butOnlyDoublesWorkersThatCompute(int computing, int grown) {
    start(1, 200, 4);

    assertThat(next(0.1, 4, 5, 0, new WorkerStates(0, computing, 5)).map(Resize::to))
        .hasValue(grown);
    assertThat(next(0.09, size, 5, 0, WorkerStates.UNKNOWN))
        .as("the new workers get their time")
        .isEmpty();
  }

  @Test
  void nestedTasks_getWorkersAtOnce_whichLeaveOnlyAfterTenQuietSeconds() {
    start(2, 200, 2);
    WorkerStates parents = new WorkerStates(1, 0, 2);

    assertThat(next(0.01, 2, 3, 0, parents).map(ControlLawStepsTest::step)).hasValue("STALLED 10");
    assertThat(next(0.01, 10, 1, 100, parents).map(ControlLawStepsTest::step))
        .hasValue("TASKS_WAIT 22");
    assertThat(next(19, 1, 0, 100, parents)).isEmpty();
    assertThat(next(2, 1, 0, 100, parents).map(ControlLawStepsTest::step)).hasValue("LOAD_FELL 2");
    assertThat(next(60, 1, 0, 100, parents)).isEmpty();
    assertThat(next(0.01, 2, 1, 100, parents)).as("parents were seen all along").isPresent();
  }

  @ParameterizedTest
  @CsvSource({"0, true", "99, false"})
  void stallAfterAShrink_isTakenForNestedTasks_unlessTheCpuIsFull(int computing, boolean nested) {
    start(2, 200, 2);
    WorkerStates states = new WorkerStates(0, computing, 99);

    assertThat(next(2, size, 3, 0, states).map(Resize::reason)).hasValue(Reason.STALLED);
    assertThat(next(4, 0, 0, 100, states).map(Resize::reason)).hasValue(Reason.LOAD_FELL);
    assertThat(next(2, size, 3, 0, states).map(Resize::reason)).hasValue(Reason.STALLED);

    assertThat(next(0.01, size, 1, 100, states).isPresent()).isEqualTo(nested);
  }
}
