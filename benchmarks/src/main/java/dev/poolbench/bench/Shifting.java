package dev.poolbench.bench;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolbench.shifting.Contender;
import dev.poolbench.shifting.ShiftingLoad;
import dev.poolbench.shifting.Timetable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Open-loop load in phases that change without warning, and share the iteration's time equally. The
 * score is goodput over all of them. {@code pace} is the tasks' length, in percent of the usual.
 *
 * <pre>java -jar benchmarks.jar Shifting -p sizing=auto,fixed-8</pre>
 */
@State(Scope.Benchmark)
@OutputTimeUnit(SECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 1, time = 2, timeUnit = SECONDS)
@Measurement(iterations = 1, time = 70, timeUnit = SECONDS)
public class Shifting {
  @Param({
    "auto",
    "cached",
    "virtual",
    "gradient2",
    "fixed-1",
    "fixed-2",
    "fixed-3",
    "fixed-4",
    "fixed-8",
    "fixed-10",
    "fixed-16",
    "fixed-32",
    "fixed-36",
    "fixed-40"
  })
  public String sizing;

  @Param("100")
  public int pace;

  private @Nullable ShiftingLoad load;
  private long scored;

  @Setup(Level.Iteration)
  public void start(IterationParams iteration) {
    scored = 0;
    Timetable timetable = new Timetable(iteration.getTime().convertTo(NANOSECONDS));
    load = new ShiftingLoad(Contender.named(sizing), timetable, pace / 100.0);
  }

  /** Follows the schedule until one more task has ended in time. */
  @Benchmark
  public void phases(Control control) {
    ShiftingLoad running = requireNonNull(load);
    while (running.good() <= scored && !control.stopMeasurement) {
      if (!running.sendNext()) {
        LockSupport.parkNanos(1_000_000);
      }
    }
    scored++;
  }

  @TearDown(Level.Iteration)
  public void finish() throws InterruptedException {
    ShiftingLoad running = requireNonNull(load);
    while (running.sendNext()) {
      // A generator that is late still owes its tasks.
    }
    SecondaryRows.report(running.finish());
  }
}
