package dev.poolbench.sizer.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScalingCurveTest {
  private static ScalingCurve of(double busyCores, double... rates) {
    return new ScalingCurve(
        IntStream.range(0, rates.length)
            .mapToObj(
                i ->
                    new ClosedLoopRun.Result(
                        1 << i, rates[i], busyCores, "in Db.connect", List.of()))
            .toList(),
        2);
  }

  @Test
  void limit_isPlacedBetweenTheDoublings_andNamed() {
    assertThat(of(0.1, 100, 200, 400, 600, 590, 600).findings().get(0))
        .contains(
            "stop helping at about 6, and 600 tasks",
            "With 32 workers, they were mostly in Db.connect");
    assertThat(of(1.9, 100, 195, 200, 190).findings().get(0)).contains("at about 2,", "the CPU");
  }

  @Test
  void oneFlatDoubling_isNoLimitYet() {
    assertThat(of(0.1, 100, 200, 205).isKnownFor(10)).isFalse();
    assertThat(of(0.1, 100, 200, 205, 800).limit().tasksPerSecond()).isInfinite();
    assertThat(of(0.1, 1, 2, 4, 8, 16, 32, 64).isKnownFor(10)).isTrue();
    assertThat(of(0.1, 1, 2, 4, 8, 16, 32, 64).isKnownFor(20)).isFalse();
  }

  static final class Locked implements Runnable {
    @Override
    public synchronized void run() {
      try {
        Thread.sleep(2);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Test
  void threadsAtALock_areFoundThere() throws InterruptedException {
    UsersTasks tasks =
        UsersTasks.create(
            UsersTasks.find(Locked.class.getName(), getClass().getClassLoader()),
            new Watchdog(Duration.ofSeconds(1)));

    assertThat(ClosedLoopRun.run(tasks, 8, (seconds, done) -> done >= 100).usualPlace())
        .startsWith(
            "blocked on a lock in " + Locked.class.getName() + ".run(ScalingCurveTest.java:");
  }

  @Test
  void taskThatNeverEnds_isReportedWithItsPlace() {
    Watchdog watchdog = new Watchdog(Duration.ZERO, Duration.ofMillis(500));
    Semaphore never = new Semaphore(0);
    try {
      assertThatThrownBy(
              () ->
                  watchdog.watch(
                      () -> {
                        watchdog.runTask(
                            () -> {
                              never.acquire();
                              return null;
                            });
                        return null;
                      }))
          .hasMessageContainingAll(
              "a task has not ended", "Semaphore.acquire, called by", "ScalingCurveTest.java");
    } finally {
      never.release();
    }
  }
}
