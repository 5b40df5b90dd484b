package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One round of one row, which runs only when given a turn. */
public final class RunningRow {
  /** JMH gives a fork's stray threads 30 s, and a profiler may then work on what it found. */
  private static final Duration TIME_TO_EXIT = IterationSettings.JMH_TIMEOUT;

  private final Selection row;
  private final int round;
  private final IterationSettings timing;
  private final JvmConnection jvm;
  private final FutureTask<ForkResult> launch;
  private @Nullable String hang;
  private long turns;

  RunningRow(
      Selection row,
      int round,
      IterationSettings timing,
      JvmConnection jvm,
      Callable<ForkResult> launcher) {
    this.row = row;
    this.round = round;
    this.timing = timing;
    this.jvm = jvm;
    launch = new FutureTask<>(launcher);
    inBackground(jvm::listen);
    inBackground(
        () -> {
          launch.run();
          jvm.noteEnded();
        });
  }

  private static void inBackground(Runnable job) {
    Thread thread = new Thread(job, "poolbench-jvm");
    thread.setDaemon(true);
    thread.start();
  }

  public Selection row() {
    return row;
  }

  public int round() {
    return round;
  }

  public IterationSettings timing() {
    return timing;
  }

  public JvmConnection jvm() {
    return jvm;
  }

  public boolean isWarmingUp() {
    return jvm.isAt(TurnHook.BEFORE_WARMUP);
  }

  public boolean isHalfWarm() {
    return 2 * turns >= (long) timing.warmup().count() * timing.turnsInEach(timing.warmup());
  }

  public boolean isMeasuring() {
    return jvm.isAt(TurnHook.BEFORE_MEASUREMENT);
  }

  public boolean hasEnded() {
    return jvm.hasEnded();
  }

  public boolean hasHung() {
    return hang != null;
  }

  /** Returns once the row waits for its first turn, or has ended. */
  public void awaitStart() throws InterruptedException {
    if (!jvm.hasStarted() && !jvm.awaitPause(IterationSettings.JMH_TIMEOUT)) {
      hang = "did not start within " + IterationSettings.asClock(IterationSettings.JMH_TIMEOUT);
      kill();
    }
  }

  /** Returns once the row waits again or has ended. One that an interrupt cannot free is killed. */
  public void takeTurn() throws InterruptedException {
    beginTurn();
    awaitEndOfTurn();
  }

  public void runToItsEnd() throws InterruptedException {
    while (!hasEnded()) {
      takeTurn();
    }
  }

  public void beginTurn() {
    turns++;
    jvm.send(jvm.isAt(TurnHook.BEFORE_EXIT) ? TurnHook.LEAVE : TurnHook.GO);
  }

  public void awaitEndOfTurn() throws InterruptedException {
    long start = System.nanoTime();
    Duration longest = jvm.isAt(TurnHook.BEFORE_EXIT) ? TIME_TO_EXIT : timing.longestTurn();
    while (!jvm.awaitPause(longest)) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      String answer = jvm.interrupt().orElse("");
      if (!answer.equals(TurnHook.IN_FIXTURE)
          || waited.compareTo(IterationSettings.JMH_TIMEOUT) >= 0) {
        hang = describeHang(answer, waited);
        if (!jvm.awaitPause(JvmConnection.GRACE)) {
          kill();
        } else if (!timing.takesTurns()) {
          // In a whole fork, JMH's rule holds: an iteration may end by an interrupt.
          hang = null;
        }
        return;
      }
    }
  }

  private static String describeHang(String answer, Duration waited) {
    String place =
        answer
            .replace(TurnHook.STUCK_AT, " at ")
            .replace(TurnHook.IN_FIXTURE, " in set-up or tear-down");
    return "hung for " + IterationSettings.asClock(waited) + place + "; JMH's -to sets the limit";
  }

  public void kill() throws InterruptedException {
    jvm.kill();
  }

  /** For a row that has ended. Throws what its launcher threw. */
  public ForkResult result() throws IOException, InterruptedException {
    jvm.close();
    try {
      ForkResult result = launch.get();
      return hang == null ? result : ForkResult.failed(row, round, hang);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
