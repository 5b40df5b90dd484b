package dev.poolbench.sizer.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.sizer.load.ErlangC;
import dev.poolbench.sizer.load.Work;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final SizingProblem HALF_A_WORKER =
      SizerTest.workload(500, Distribution.EXPONENTIAL, new Work(0, 1_000_000), 40);

  @Test
  void estimates_matchTheSingleServerFormulas() {
    PoolSizes one = PoolSizes.unbounded(1, 1);

    // With one worker at half load, latency is exponential with a mean of twice the task's.
    assertThat(Simulation.of(HALF_A_WORKER, 1, one).get(0).p99Nanos() / 1e6)
        .isCloseTo(2 * Math.log(100), withinPercentage(4));
    // With room for 3 in all, an arrival finds it full (1 - 1/2) (1/2)^3 / (1 - (1/2)^4) of the
    // time.
    assertThat(Simulation.of(HALF_A_WORKER, 1, one.withCapacity(0, 2)).get(0).rejected())
        .isCloseTo(1.0 / 15, withinPercentage(4));
    assertThat(ErlangC.meanWait(1, 0.5, 1)).isCloseTo(1, within(1e-9));
    assertThat(ErlangC.meanWait(2, 1, 1)).isCloseTo(1.0 / 3, within(1e-9));
  }

  @Test
  void moments_leaveAsFromTheJdksHeap() {
    SplittableRandom random = new SplittableRandom(1);
    LongMinHeap moments = new LongMinHeap();
    PriorityQueue<Long> reference = new PriorityQueue<>();
    for (int step = 0; step < 5000; step++) {
      if (reference.isEmpty() || random.nextInt(5) < 3) {
        long moment = random.nextLong(300);
        moments.add(moment);
        reference.add(moment);
      } else {
        assertThat(moments.removeMin()).isEqualTo(reference.remove());
      }
    }
  }
}
