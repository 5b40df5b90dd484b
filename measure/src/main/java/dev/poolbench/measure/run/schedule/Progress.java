package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.run.launch.IterationSettings;
import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Prints a line before each fork or batch, with how far the run has come and the time left. */
final class Progress {
  private final PrintStream out;
  private final long startNanos = System.nanoTime();
  private long total;
  private int started;
  private int round;
  private int abandoned;
  private long deadlineNanos;
  private @Nullable BudgetTracker tracker;

  Progress(PrintStream out) {
    this.out = out;
  }

  void expect(long jvms, @Nullable BudgetTracker ifBudgeted) {
    total = jvms;
    tracker = ifBudgeted;
  }

  /** For a run that goes on until its time is up. */
  void startingRound(int number, Duration timeLeft) {
    round = number;
    deadlineNanos = System.nanoTime() + timeLeft.toNanos();
  }

  void starting(Object what, int jvms) {
    out.printf(
        "[%s] %s%n", tracker != null ? decided(tracker) : round > 0 ? timed() : counted(), what);
    started += jvms;
  }

  void done() {
    out.printf(
        "[done in %s]%n",
        IterationSettings.asClock(Duration.ofNanos(System.nanoTime() - startNanos)));
  }

  /** So many more JVMs will run than was expected, or fewer if it is negative. */
  void expectMore(long jvms) {
    total += jvms;
  }

  void abandoned(int jvms) {
    started -= jvms;
    abandoned += jvms;
  }

  void fallingBack(String what, String reason) {
    out.println(fallback(what, reason));
  }

  static String fallback(String what, String reason) {
    return "In whole forks, not slices: " + what + ", because " + reason + ".";
  }

  private String timed() {
    return "round " + round + ", " + left(Duration.ofNanos(deadlineNanos - System.nanoTime()));
  }

  private String counted() {
    String count = (started + 1) + "/" + total;
    if (started == 0) {
      return count;
    }
    // The JVMs whose slices were discarded have taken their share of the time too.
    long nanosEach = (System.nanoTime() - startNanos) / (started + abandoned);
    return count + ", " + left(Duration.ofNanos(nanosEach * (total - started)));
  }

  private static String decided(BudgetTracker tracker) {
    return "%d of %d rows decided, %s"
        .formatted(tracker.decidedRows(), tracker.rows(), left(tracker.timeLeft()));
  }

  private static String left(Duration time) {
    return IterationSettings.asClock(time.abs()) + (time.isNegative() ? " over" : " left");
  }
}
