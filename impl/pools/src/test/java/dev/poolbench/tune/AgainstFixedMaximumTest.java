package dev.poolbench.tune;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.tune.SimulatedPool.Load;
import dev.poolbench.tune.SimulatedPool.Stretch;
import java.util.Collections;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Simulated loads that a fixed pool of the maximum serves, and too small a pool does not. The law
 * was tuned on seed 1. {@code -Dnested.seed} and {@code -Dnested.loads} draw other loads.
 */
class AgainstFixedMaximumTest {
  private static final long SEED = Long.getLong("nested.seed", 2);
  private static final int LOADS = Integer.getInteger("nested.loads", 30);
  private static final int MAX = 200;

  /** Requests that wait for a tree of tasks in the same pool, and begin on an idle pool. */
  private record Nested(Load load, int depth, int fanOut, double maxWait, long seed) {
    Stretch play(int min, boolean parentsShow) {
      SimulatedPool pool = new SimulatedPool(min, MAX);
      pool.idle(3);
      pool.parentsShow = parentsShow;
      pool.depth = depth;
      pool.fanOut = fanOut;
      pool.maxWait = maxWait;
      Stretch stretch = pool.run(load, 30, seed);
      pool.idle(5);
      return stretch;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "200, 0.01, 1, 1",
    "2000, 0.005, 1, 1",
    "5, 0.01, 1, 1",
    "100, 0.2, 1, 1",
    "200, 0.01, 4, 1",
    "100, 0.02, 1, 8",
    "50, 0.01, 2, 4"
  })
  void tasksThatWaitForTasks_areServed(double rate, double seconds, int depth, int fanOut) {
    for (double maxWait : new double[] {POSITIVE_INFINITY, 0.5}) {
      Nested nested = new Nested(Load.blocking(rate, seconds), depth, fanOut, maxWait, 1);

      assertThat((double) nested.play(2, true).good)
          .isGreaterThan(0.98 * nested.play(MAX, true).good);
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 0.9", "false, 0.75"})
  void randomTreesOfTasks_areServed(boolean parentsShow, double leastShare) {
    SplittableRandom random = new SplittableRandom(SEED);
    int served = 0;
    int prompt = 0;
    for (int drawn = 0; drawn < LOADS; ) {
      Nested nested = draw(random);
      Stretch fixed = nested.play(MAX, true);
      if (fixed.good < 0.8 * 30 * nested.load.rate()) {
        continue;
      }
      drawn++;
      Stretch ours = nested.play(2, parentsShow);
      double goodput = (double) ours.good / fixed.good;
      double p99 =
          (double) ours.micros.getValueAtPercentile(99) / fixed.micros.getValueAtPercentile(99);
      served += goodput >= 0.95 ? 1 : 0;
      prompt += goodput >= 0.95 && p99 <= 2 ? 1 : 0;
      if (goodput < 0.95 || p99 > 2) {
        System.out.printf("goodput %.2f, p99 %.1fx: %s%n", goodput, p99, nested);
      }
    }

    System.out.printf("of %d, %d served, %d within twice the p99%n", LOADS, served, prompt);
    assertThat((double) served).isGreaterThanOrEqualTo(leastShare * LOADS);
  }

  /** The load keeps from 1 to 100 workers busy, with up to 2,000 requests a second. */
  private static Nested draw(SplittableRandom random) {
    int depth = random.nextInt(1, 5);
    int fanOut = depth > 2 ? random.nextInt(1, 3) : random.nextInt(1, 6);
    double tasks = 0;
    for (int level = 0; level <= depth; level++) {
      tasks += Math.pow(fanOut, level);
    }
    double seconds = 0.001 * Math.pow(200, random.nextDouble());
    double rate = Math.min(2000, Math.pow(MAX / 2.0, random.nextDouble()) / tasks / seconds);
    Load load = new Load(rate, seconds, random.nextBoolean(), Load.UNLIMITED, false, 1);
    double maxWait = random.nextBoolean() ? POSITIVE_INFINITY : 0.5;
    return new Nested(load, depth, fanOut, maxWait, random.nextLong());
  }

  @ParameterizedTest
  @CsvSource({"24, 0", "24, 1", "24, 30", "100, 3", "3, 1"})
  void tasksThatNeverEnd_getWorkers_whateverEndedBefore(int residents, int quickTasks) {
    SimulatedPool pool = new SimulatedPool(2, MAX);
    pool.maxWait = POSITIVE_INFINITY;
    pool.submit(residents, POSITIVE_INFINITY);
    pool.idle(6);
    pool.submit(quickTasks, 0);
    pool.idle(3);

    for (int more : new int[] {40, 1, 1, 20}) {
      pool.submit(more, POSITIVE_INFINITY);
      pool.idle(1);
      assertThat(pool.queued()).isZero();
      pool.idle(10);
    }
  }

  @Test
  void slowTasksBesideTasksThatNeverEnd_getWorkers() {
    SimulatedPool pool = new SimulatedPool(25, MAX);
    pool.maxWait = POSITIVE_INFINITY;
    pool.submit(24, POSITIVE_INFINITY);
    pool.run(Load.blocking(0.5, 0.2), 10, 1);

    Stretch stretch = pool.run(new Load(15, 0.2, false, Load.UNLIMITED, false, 1), 20, 2);

    assertThat(stretch.micros.getMaxValue()).isLessThan(3_500_000);
  }

  @Test
  void workersForNestedTasks_leaveWhenThoseDo() {
    SimulatedPool pool = new SimulatedPool(2, MAX);
    pool.depth = 1;
    pool.run(Load.blocking(200, 0.01), 20, 1);
    assertThat(pool.run(Load.blocking(200, 0.01), 60, 2).workers()).isLessThan(50);

    pool.depth = 0;
    pool.run(Load.limited(1600, 0.01, 8), 50, 3);
    assertThat(pool.run(Load.limited(1600, 0.01, 8), 10, 4).workers()).isLessThan(14);
  }

  @Test
  void slowTasksLongAgo_doNotDelayGrowth() {
    SimulatedPool pool = new SimulatedPool(2, MAX);
    pool.maxWait = POSITIVE_INFINITY;
    pool.run(Load.blocking(1, 20), 200, 1);
    pool.idle(300);

    pool.submit(5, POSITIVE_INFINITY);
    pool.idle(1);

    assertThat(pool.queued()).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1.5, 2})
  void longTasksThatUseUpTheCpuQuota_doNotDriveItToTheMost(double cpus) {
    SimulatedPool pool = new SimulatedPool(1, MAX);

    assertThat(Collections.max(pool.run(Load.computing(20, 2, cpus), 20, 1).sizes)).isLessThan(50);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0.7", "0.5, 2", "1.5, 0.7", "1.5, 2"})
  void shortTasksUnderACpuQuota_areServed(double cpus, double utilisation) {
    Load load = Load.computing(utilisation * cpus / 0.02, 0.02, cpus);

    Stretch ours = new SimulatedPool(1, MAX).run(load, 60, 1);

    assertThat((double) ours.good).isGreaterThan(0.9 * 60 * Math.min(load.rate(), cpus / 0.02));
  }
}
