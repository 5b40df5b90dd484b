package dev.poolbench.measure.run.launch;

import static java.util.Collections.max;
import static java.util.Collections.min;

import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * How long one JVM runs a row, and in what pieces.
 *
 * @param timeout JMH's limit for an iteration
 * @param shared whether the JVM runs other rows too
 */
public record IterationSettings(
    Iterations warmup, Iterations measurement, Duration timeout, Turns turns, boolean shared) {
  /** Short enough to share the machine's drift, and long enough to dilute a cold start. */
  public static final Duration SLICE = Duration.ofMillis(25);

  public static final Duration JMH_TIMEOUT = Duration.ofMinutes(10);

  /** For a turn to count as hung, unless the user has set a timeout. */
  private static final Duration TURN_TIMEOUT = Duration.ofMinutes(1);

  /** JMH counts the wait for a turn against its timeout, so {@link RunningRow} keeps the time. */
  private static final String NEVER = "1day";

  /** What a JVM runs before another has its turn. */
  public enum Turns {
    /** Everything: it is a whole fork. */
    NONE,
    /** Everything, but with these iterations in place of those that JMH would choose. */
    UNBROKEN,
    /** A slice of an iteration. */
    SLICES,
    /** A whole iteration, for open-loop load, which cannot be paused but drains at its end. */
    WINDOWS
  }

  /**
   * A number of iterations of equal length.
   *
   * @param untilSteady whether they are a warm-up that may end once the row is steady
   */
  public record Iterations(int count, Duration time, boolean untilSteady) {
    public Iterations(int count, Duration time) {
      this(count, time, /* untilSteady= */ false);
    }

    Iterations endingWhenSteady(boolean mayEnd) {
      return new Iterations(count, time, mayEnd);
    }

    /** As many, but shorter if together they would last longer than this. */
    Iterations within(Duration total) {
      Duration share = max(List.of(SLICE, total.dividedBy(Math.max(1, count))));
      return new Iterations(count, min(List.of(time, share)));
    }

    TimeValue asJmhTime() {
      long micros = time.toNanos() / 1000;
      return micros % 1000 == 0
          ? TimeValue.milliseconds(micros / 1000)
          : TimeValue.microseconds(micros);
    }
  }

  public IterationSettings(
      Iterations warmup, Iterations measurement, Duration timeout, Turns turns) {
    this(warmup, measurement, timeout, turns, /* shared= */ false);
  }

  boolean takesTurns() {
    return turns == Turns.SLICES || turns == Turns.WINDOWS;
  }

  /** The same iterations in a JVM that runs alone. */
  public IterationSettings unbroken() {
    return new IterationSettings(
        warmup.endingWhenSteady(false), measurement, timeout, Turns.UNBROKEN);
  }

  public IterationSettings withWholeWarmup() {
    return new IterationSettings(
        warmup.endingWhenSteady(false), measurement, timeout, turns, shared);
  }

  /** How many turns one of these iterations takes. */
  public int turnsInEach(Iterations iterations) {
    return turns == Turns.SLICES
        ? (int) Math.max(1, Math.round((double) iterations.time().toNanos() / SLICE.toNanos()))
        : 1;
  }

  JmhFlags applyTo(JmhFlags flags) {
    if (turns == Turns.NONE) {
      return flags;
    }
    JmhFlags timed = cut(cut(flags, warmup, "wi", "w"), measurement, "i", "r");
    return takesTurns() ? timed.with("to", NEVER) : timed;
  }

  private JmhFlags cut(JmhFlags flags, Iterations whole, String countFlag, String timeFlag) {
    return flags
        .with(countFlag, (long) whole.count() * turnsInEach(whole))
        .with(timeFlag, whole.time().dividedBy(turnsInEach(whole)).toNanos() / 1000 + "us");
  }

  /** Some benchmarks block by design, and set a short timeout so as to be interrupted. */
  public boolean expectsInterrupts() {
    return !timeout.equals(JMH_TIMEOUT);
  }

  Duration longestTurn() {
    Duration planned =
        turns == Turns.SLICES ? SLICE : max(List.of(warmup.time(), measurement.time()));
    return planned.plus(takesTurns() && !expectsInterrupts() ? TURN_TIMEOUT : timeout);
  }

  /** As minutes and seconds. */
  public static String asClock(Duration time) {
    return "%d:%02d".formatted(time.toMinutes(), time.toSecondsPart());
  }
}
