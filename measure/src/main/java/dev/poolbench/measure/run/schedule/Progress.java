package dev.poolbench.measure.run.schedule;

import static java.util.Collections.max;
import static java.util.Collections.min;

import dev.poolbench.measure.run.launch.Timing;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a line before each fork or batch, with how far the run has come and the time left. */
final class Progress {
  private final PrintStream out;
  private final long startNanos = System.nanoTime();
  private long total;
  private int started;
  private @Nullable BudgetTracker tracker;

  Progress(PrintStream out) {
    this.out = out;
  }

  void expect(long jvms, @Nullable BudgetTracker ifBudgeted) {
    total = jvms;
    tracker = ifBudgeted;
  }

  void starting(Object what, int jvms) {
    out.printf(
        "[%s] %s%n", tracker != null && tracker.decides() ? decided(tracker) : counted(), what);
    started += jvms;
  }

  void abandoned(int jvms) {
    started -= jvms;
  }

  void fallingBack(String what, String reason) {
    out.println(fallback(what, reason));
  }

  static String fallback(String what, String reason) {
    return "In whole forks, not slices: " + what + ", because " + reason + ".";
  }

  private String counted() {
    String count = (started + 1) + (tracker == null ? "/" : " of at most ") + total;
    if (started == 0) {
      return count;
    }
    Duration left =
        Duration.ofNanos((System.nanoTime() - startNanos) / started * (total - started));
    if (tracker != null) {
      left = min(List.of(left, max(List.of(Duration.ZERO, tracker.timeLeft()))));
    }
    return count + ", " + Timing.asClock(left) + " left";
  }

  private static String decided(BudgetTracker tracker) {
    Duration left = tracker.timeLeft();
    return "%d of %d rows decided, %s"
        .formatted(
            tracker.decidedRows(),
            tracker.rows(),
            left.isNegative()
                ? Timing.asClock(left.negated()) + " over"
                : Timing.asClock(left) + " left");
  }
}
