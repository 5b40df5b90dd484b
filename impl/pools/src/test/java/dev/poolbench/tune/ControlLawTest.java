package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.tune.Decision.Reason;
import dev.poolbench.tune.SimulatedPool.Load;
import dev.poolbench.tune.SimulatedPool.Stretch;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlLawTest {
  private final SimulatedPool pool = new SimulatedPool(1, 256);

  @ParameterizedTest
  @CsvSource({"1, 0.001", "2, 0.005", "8, 0.01", "40, 0.05"})
  void steadyOverload_findsTheLimit_andNeverDriftsUp(int slots, double seconds) {
    Load load = Load.limited(2 * slots / seconds, seconds, slots);
    pool.run(load, 20, 1);

    Stretch later = pool.run(load, 600, 2);

    assertThat(later.workers()).isBetween((double) slots, 1.5 * slots + 2);
    assertThat(later.good / 600.0).isGreaterThan(0.95 * slots / seconds);
    assertThat(pool.decisions).map(Resize::reason).contains(Reason.LIMIT_FOUND);
  }

  @ParameterizedTest
  @CsvSource({"10, 0.02", "2000, 0.001", "500, 0.02", "200, 0.2"})
  void steadyLoad_doesNotSwing(double rate, double seconds) {
    Load load = Load.blocking(rate, seconds);
    pool.run(load, 20, 1);
    pool.decisions.clear();

    Stretch later = pool.run(load, 300, 2);

    assertThat(pool.decisions).hasSizeLessThan(10);
    assertThat(Collections.max(later.sizes))
        .isLessThanOrEqualTo(1 + 3 * Collections.min(later.sizes) / 2);
  }

  @Test
  void slowerDatabase_getsMoreWorkers_butAFullOneDoesNot_untilItsLimitLifts() {
    pool.run(Load.blocking(500, 0.004), 10, 1);
    pool.run(Load.blocking(500, 0.1), 5, 2);
    assertThat(pool.run(Load.blocking(500, 0.1), 5, 3).workers()).isGreaterThan(50);

    pool.run(Load.limited(500, 0.04, 10), 10, 4);
    assertThat(pool.run(Load.limited(500, 0.04, 10), 10, 5).workers()).isBetween(10.0, 17.0);

    pool.run(Load.blocking(500, 0.04), 5, 6);
    assertThat(pool.run(Load.blocking(500, 0.04), 5, 7).workers()).isGreaterThan(20);
  }

  @Test
  void resourceThatThrashes_isKeptNearItsBest() {
    Load load = new Load(1200, 0.01, false, 8, true, 1);
    pool.thrashing = 1.5;
    pool.run(load, 30, 1);

    Stretch later = pool.run(load, 300, 2);

    assertThat(later.good / 300.0).isGreaterThan(0.8 * 800);
    assertThat(later.workers()).isLessThan(14);
  }

  @Test
  void workersThatHang_doNotMakeProbesStallAgainAndAgain() {
    Load load = Load.limited(750, 0.004, 2);
    pool.hung = 10;
    pool.run(load, 30, 1);

    assertThat(pool.run(load, 300, 2).good / 300.0).isGreaterThan(0.9 * 500);
  }

  @Test
  void longTasksOnAFullCpu_doNotDriveItToTheMost() {
    assertThat(Collections.max(pool.run(new Load(20, 2, false, 2, true, 1), 20, 1).sizes))
        .isLessThan(50);
  }

  @Test
  void burstsOfBlockingTasks_getMoreThanTheirMean() {
    Load load = new Load(100, 0.02, false, Load.UNLIMITED, false, 20);
    pool.run(load, 10, 1);

    assertThat(pool.run(load, 30, 2).micros.getValueAtPercentile(99)).isLessThan(80_000);
  }

  @Test
  void nestedTasksThatAreRejected_getWorkers_thoughNoneIsQueuedAndOthersEnd() {
    WorkerStates parents = new WorkerStates(2, 0, 2);
    ControlLaw law = new ControlLaw(2, 200, 2, new PoolSample(0, 0, 0, 0, 0, WorkerStates.UNKNOWN));
    int size = law.decide(new PoolSample(10_000_000, 2, 0, 0, 1, parents)).orElseThrow().to();

    Resize next = law.decide(new PoolSample(20_000_000, size - 1, 0, 5, 4, parents)).orElseThrow();

    assertThat(next.to()).isGreaterThan(size);
  }

  @Test
  void tasksOfTenSeconds_areServed() {
    Load load = Load.blocking(3, 10);
    pool.run(load, 120, 1);

    Stretch later = pool.run(load, 600, 2);

    assertThat(later.good).isGreaterThan((int) (0.85 * 3 * 600));
    assertThat(later.workers()).isLessThan(70);
  }
}
