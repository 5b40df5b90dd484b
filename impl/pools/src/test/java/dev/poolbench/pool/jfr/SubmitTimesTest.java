package dev.poolbench.pool.jfr;

import static dev.poolbench.pool.jfr.SubmitTimes.SWEEP_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.task.WrappedTask;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubmitTimesTest {
  private final List<Runnable> queue = new ArrayList<>();
  private final SubmitTimes times = new SubmitTimes(queue, 0);
  private final Runnable task = new Thread();

  private void sweepAt(int sweeps) {
    times.add(new Thread(), sweeps * SWEEP_NANOS);
  }

  @Test
  void oneTaskSubmittedOften_getsItsTimesInOrder_butForTheRejectedOne() {
    times.add(task, 1);
    times.add(task, 2);
    times.add(task, 3);
    times.dropNewest(task);

    assertThat(times.takeOldest(task)).isEqualTo(1);
    assertThat(times.takeOldest(task)).isEqualTo(2);
    assertThat(times.takeOldest(task)).isNull();
  }

  @Test
  void taskOnItsWayThroughOneSweep_keepsItsTime() {
    times.add(task, 1);
    sweepAt(1);

    assertThat(times.takeOldest(task)).isEqualTo(1);
  }

  @Test
  void timesOfTasksThatLeftUnseen_goAtTheSecondSweep() {
    Runnable removed = new Thread();
    times.add(removed, 1);
    times.add(task, 2);
    times.add(task, 3);
    queue.add(new WrappedTask(task, task, null, 0));
    sweepAt(1);
    sweepAt(2);
    sweepAt(3);

    assertThat(times.takeOldest(removed)).isNull();
    assertThat(times.takeOldest(task)).isEqualTo(3);
  }
}
