package dev.poolbench.pool.jfr;

import static dev.poolbench.pool.jfr.SubmitTimes.SWEEP_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.internal.jfr.Submission;
import dev.poolbench.pool.task.WrappedTask;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubmitTimesTest {
  private final List<Runnable> queue = new ArrayList<>();
  private final SubmitTimes times = new SubmitTimes(queue, 0);
  private final Runnable task = new Thread();

  private static Submission at(long nanos) {
    return new Submission(nanos, Thread.class, "");
  }

  private void sweepAt(int sweeps) {
    times.add(new Thread(), at(sweeps * SWEEP_NANOS));
  }

  @Test
  void oneTaskSubmittedOften_getsItsTimesInOrder_butForTheRejectedOne() {
    times.add(task, at(1));
    times.add(task, at(2));
    times.add(task, at(3));
    times.dropNewest(task);

    assertThat(times.takeOldest(task)).isEqualTo(at(1));
    assertThat(times.takeOldest(task)).isEqualTo(at(2));
    assertThat(times.takeOldest(task)).isNull();
  }

  @Test
  void taskOnItsWayThroughOneSweep_keepsItsTime() {
    times.add(task, at(1));
    sweepAt(1);

    assertThat(times.takeOldest(task)).isEqualTo(at(1));
  }

  @Test
  void timesOfTasksThatLeftUnseen_goAtTheSecondSweep() {
    Runnable removed = new Thread();
    times.add(removed, at(1));
    times.add(task, at(2));
    times.add(task, at(3));
    queue.add(new WrappedTask(task, task, null, 0));
    sweepAt(1);
    sweepAt(2);
    sweepAt(3);

    assertThat(times.takeOldest(removed)).isNull();
    assertThat(times.takeOldest(task)).isEqualTo(at(3));
  }

  @Test
  void timeThatFollowsADroppedOne_getsTwoSweepsOfItsOwn() {
    times.add(task, at(1));
    sweepAt(1);
    times.add(task, at(2));
    sweepAt(2);
    times.add(task, at(3));
    sweepAt(3);

    assertThat(times.takeOldest(task)).isEqualTo(at(3));
  }
}
