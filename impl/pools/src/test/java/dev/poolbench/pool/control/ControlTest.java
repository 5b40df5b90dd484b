package dev.poolbench.pool.control;

import static dev.poolbench.pool.control.RunState.RUNNING;
import static dev.poolbench.pool.control.RunState.SHUTDOWN;
import static dev.poolbench.pool.control.RunState.STOP;
import static dev.poolbench.pool.control.RunState.TIDYING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(classes = {CasControl.class, LockControl.class, SplitControl.class})
class ControlTest {
  private final Control control;

  ControlTest(Class<? extends Control> type) throws Exception {
    control = type.getConstructor().newInstance();
  }

  @Test
  void count_staysBetweenFloorAndLimit() {
    assertThat(Stream.generate(() -> control.tryAddWorker(() -> 2, RUNNING)).limit(3))
        .containsExactly(true, true, false);
    assertThat(Stream.generate(() -> control.tryRemoveWorker(() -> 1)).limit(2))
        .containsExactly(true, false);
    assertThat(control.workers()).isOne();
  }

  @Test
  void state_onlyAdvances_andTidiesOnceWithNoWorkers() {
    control.advanceTo(SHUTDOWN);
    assertThat(control.tryAddWorker(() -> 1, RUNNING)).isFalse();
    assertThat(control.tryAddWorker(() -> 1, SHUTDOWN)).isTrue();
    control.advanceTo(STOP);
    control.advanceTo(SHUTDOWN);
    assertThat(control.state()).isEqualTo(STOP);
    assertThat(control.tryTidy()).isFalse();

    control.removeWorker();

    assertThat(Stream.generate(control::tryTidy).limit(2)).containsExactly(true, false);
    assertThat(control.state()).isEqualTo(TIDYING);
    assertThat(control.workers()).isZero();
  }

  @Test
  void enqueue_needsARunningPoolAndRoom() {
    BlockingQueue<Runnable> queue = new TaskQueue<>(1);
    assertThat(Stream.generate(() -> control.enqueue(queue, () -> {})).limit(2))
        .containsExactly(true, false);

    queue.clear();
    control.advanceTo(SHUTDOWN);

    assertThat(control.enqueue(queue, () -> {})).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @SuppressWarnings("serial")
  void taskQueuedDuringShutdown_isTakenBack_unlessAWorkerHasIt(boolean taken) {
    assumeTrue(!(control instanceof LockControl), "no shutdown can come meanwhile");
    BlockingQueue<Runnable> queue =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            control.advanceTo(SHUTDOWN);
            return taken || super.offer(task);
          }
        };

    assertThat(control.enqueue(queue, () -> {})).isEqualTo(taken);
    assertThat(queue).isEmpty();
  }

  @Test
  void limitThatFallsAsAnotherWorkerIsCounted_isNotPassed() {
    assumeTrue(!(control instanceof LockControl), "nobody can count a worker meanwhile");
    IntSupplier limit = changing(8, 1, () -> control.tryAddWorker(() -> 1, RUNNING));

    assertThat(control.tryAddWorker(limit, RUNNING)).isFalse();
    assertThat(control.workers()).isOne();
  }

  @Test
  void floorThatRisesAsAnotherWorkerIsCounted_isNotPassed() {
    assumeTrue(!(control instanceof LockControl), "nobody can count a worker meanwhile");
    control.tryAddWorker(() -> 1, RUNNING);
    IntSupplier floor = changing(0, 2, () -> control.tryAddWorker(() -> 2, RUNNING));

    assertThat(control.tryRemoveWorker(floor)).isFalse();
    assertThat(control.workers()).isEqualTo(2);
  }

  /** A size that changes just after it is first read, whereupon a rival acts on the new one. */
  private static IntSupplier changing(int first, int later, Runnable rival) {
    AtomicBoolean changed = new AtomicBoolean();
    return () -> {
      if (changed.getAndSet(true)) {
        return later;
      }
      rival.run();
      return first;
    };
  }

  @Test
  void isRunning_untilTheShutdown() {
    assertThat(control.isRunning()).isTrue();
    control.advanceTo(SHUTDOWN);
    assertThat(control.isRunning()).isFalse();
  }
}
