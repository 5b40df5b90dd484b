package dev.poolbench.measure.engine;

import java.io.PrintStream;
import java.time.Duration;

/** Prints a line before each fork, with the time left as judged from the forks so far. */
final class Progress {
  private final PrintStream out;
  private final int total;
  private final long startNanos = System.nanoTime();
  private int started;

  Progress(PrintStream out, int total) {
    this.out = out;
    this.total = total;
  }

  void starting(Object what) {
    String left = "";
    if (started > 0) {
      Duration time =
          Duration.ofNanos((System.nanoTime() - startNanos) / started * (total - started));
      left = ", %d:%02d left".formatted(time.toMinutes(), time.toSecondsPart());
    }
    started++;
    out.printf("[%d/%d%s] %s%n", started, total, left, what);
  }
}
