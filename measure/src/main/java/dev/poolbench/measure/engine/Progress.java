package dev.poolbench.measure.engine;

import static java.util.Collections.max;
import static java.util.Collections.min;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a line before each fork or wave, with how far the run has come and the time left. */
final class Progress {
  private final PrintStream out;
  private final long startNanos = System.nanoTime();
  private long total;
  private int started;
  private @Nullable Stopping stopping;

  Progress(PrintStream out) {
    this.out = out;
  }

  void expect(long jvms, @Nullable Stopping ifBudgeted) {
    total = jvms;
    stopping = ifBudgeted;
  }

  void starting(Object what, int jvms) {
    out.printf(
        "[%s] %s%n", stopping != null && stopping.decides() ? decided(stopping) : counted(), what);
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
    String count = (started + 1) + (stopping == null ? "/" : " of at most ") + total;
    if (started == 0) {
      return count;
    }
    Duration left =
        Duration.ofNanos((System.nanoTime() - startNanos) / started * (total - started));
    if (stopping != null) {
      left = min(List.of(left, max(List.of(Duration.ZERO, stopping.timeLeft()))));
    }
    return count + ", " + clock(left) + " left";
  }

  private static String decided(Stopping stopping) {
    Duration left = stopping.timeLeft();
    return "%d of %d rows decided, %s"
        .formatted(
            stopping.decidedRows(),
            stopping.rows(),
            left.isNegative() ? clock(left.negated()) + " over" : clock(left) + " left");
  }

  static String clock(Duration time) {
    return "%d:%02d".formatted(time.toMinutes(), time.toSecondsPart());
  }
}
