package dev.poolbench.measure.run.launch;

import static java.util.Collections.max;
import static java.util.Collections.min;

import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * How long one JVM runs a benchmark.
 *
 * @param timeout JMH's limit for an iteration
 * @param sliced whether each iteration is cut into slices
 */
public record Timing(Iterations warmup, Iterations measurement, Duration timeout, boolean sliced) {
  /** Short enough to share the machine's drift, and long enough to dilute a cold start. */
  public static final Duration SLICE = Duration.ofMillis(25);

  public static final Duration JMH_TIMEOUT = Duration.ofMinutes(10);

  /** For a slice to count as hung, unless the user has set a timeout. */
  private static final Duration SLICE_TIMEOUT = Duration.ofMinutes(1);

  /** JMH counts the wait for a turn against its timeout, so {@link RunningRow} keeps the time. */
  private static final String NEVER = "1day";

  /** A number of iterations of equal length. */
  public record Iterations(int count, Duration time) {
    /** As many, but shorter if together they would last longer than this. */
    Iterations within(Duration total) {
      Duration share = max(List.of(SLICE, total.dividedBy(Math.max(1, count))));
      return new Iterations(count, min(List.of(time, share)));
    }

    public int slicesInEach() {
      return (int) Math.max(1, Math.round((double) time.toNanos() / SLICE.toNanos()));
    }

    TimeValue asJmhTime() {
      long micros = time.toNanos() / 1000;
      return micros % 1000 == 0
          ? TimeValue.milliseconds(micros / 1000)
          : TimeValue.microseconds(micros);
    }

    private JmhFlags cut(JmhFlags flags, String countFlag, String timeFlag) {
      return flags
          .with(countFlag, (long) count * slicesInEach())
          .with(timeFlag, time.dividedBy(slicesInEach()).toNanos() / 1000 + "us");
    }
  }

  JmhFlags applyTo(JmhFlags flags) {
    return sliced
        ? measurement.cut(warmup.cut(flags, "wi", "w"), "i", "r").with("to", NEVER)
        : flags;
  }

  /** Some benchmarks block by design, and set a short timeout so as to be interrupted. */
  public boolean expectsInterrupts() {
    return !timeout.equals(JMH_TIMEOUT);
  }

  /** As minutes and seconds. */
  public static String asClock(Duration time) {
    return "%d:%02d".formatted(time.toMinutes(), time.toSecondsPart());
  }

  Duration longestTurn() {
    if (sliced) {
      return expectsInterrupts() ? timeout.plus(SLICE) : SLICE_TIMEOUT;
    }
    return timeout.plus(max(List.of(warmup.time(), measurement.time())));
  }
}
