package dev.poolbench.bench;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * A benchmark whose load arrives on a fixed schedule. Each iteration is one window of load, and
 * drains at its end. The score is completions a second, and the percentiles are secondary rows.
 */
@InWindows
@OutputTimeUnit(SECONDS)
// Without -Xbatch, which would stall the generator for each compilation.
@Fork(
    value = 3,
    jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 2, time = 250, timeUnit = MILLISECONDS)
// One iteration, so that a fork's percentile is never a mean of percentiles.
@Measurement(iterations = 1, time = 1, timeUnit = SECONDS)
public abstract class OpenLoopBenchmark extends PoolBenchmark {
  /** A shared JVM compiles each benchmark's paths only once. */
  private static final Set<Class<?>> COMPILED = ConcurrentHashMap.newKeySet();

  private @Nullable OpenLoop load;
  private long scored;
  private long workerCpuBefore;

  abstract OpenLoop newLoad();

  /** The same paths, at a high rate and with hardly any work. */
  abstract OpenLoop newLoadForCompiling();

  abstract void report(LoadResult window, long workerCpuNanos);

  @Setup(Level.Iteration)
  public void startLoad(IterationParams iteration) {
    if (iteration.getType() == IterationType.WARMUP && COMPILED.add(getClass())) {
      // At a low rate the warm-up would not do it, and the compiler would show in the percentiles.
      newLoadForCompiling().sendFor(Duration.ofMillis(600)).finish(MeasuredPool.PATIENCE);
    }
    scored = 0;
    workerCpuBefore = otherThreadsCpuNanos();
    load = newLoad();
  }

  /** Follows the schedule until one more task has completed. It waits only for arrivals. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void openLoop() {
    OpenLoop running = requireNonNull(load);
    long start = System.nanoTime();
    while (running.completed() == scored) {
      running.sendNext();
      if (System.nanoTime() - start > MeasuredPool.PATIENCE.toNanos()) {
        // Throws if tasks have been lost.
        running.finish(Duration.ofSeconds(1));
        throw new IllegalStateException(
            "nothing has completed for " + MeasuredPool.PATIENCE.toSeconds() + " s");
      }
    }
    scored++;
  }

  @TearDown(Level.Iteration)
  public void finishLoad() {
    LoadResult window = requireNonNull(load).finish(MeasuredPool.PATIENCE);
    report(window, otherThreadsCpuNanos() - workerCpuBefore);
  }

  private static long otherThreadsCpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return LongStream.of(threads.getAllThreadIds())
            .map(threads::getThreadCpuTime)
            .filter(nanos -> nanos > 0)
            .sum()
        - threads.getCurrentThreadCpuTime();
  }
}
