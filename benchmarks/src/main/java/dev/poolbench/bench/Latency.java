package dev.poolbench.bench;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.RejectionAwareTask;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PoolConfig;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * Open-loop load: {@code rate} tasks a second, {@code burst} at a time, each computing for {@code
 * cpu} and blocking for {@code block} microseconds, varied by {@code distribution}. The score is
 * completed tasks a second, and the percentiles are secondary rows.
 *
 * <pre>java -jar benchmarks.jar Latency -p pool=cas,jdk -p rate=5000 -p burst=1,32</pre>
 */
@OutputTimeUnit(SECONDS)
// Without -Xbatch, which would stall the generator for each compilation.
@Fork(
    value = 3,
    jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 2, time = 250, timeUnit = MILLISECONDS)
// One iteration, so that a fork's percentile is never a mean of percentiles.
@Measurement(iterations = 1, time = 1, timeUnit = SECONDS)
public class Latency extends PoolBenchmark {
  @Param("abort")
  public String policy;

  @Param({"1000", "20000"})
  public int rate;

  @Param("1")
  public int burst;

  @Param("5")
  public int cpu;

  @Param("0")
  public int block;

  @Param("fixed")
  public String distribution;

  private @Nullable OpenLoop load;
  private long scored;
  private long workerCpuBefore;

  @Override
  PoolConfig config() {
    return super.config().handler(RejectionAwareTask.recording(BuiltInPolicy.named(policy)));
  }

  @Setup(Level.Iteration)
  public void startLoad(IterationParams iteration) {
    if (load == null && iteration.getType() == IterationType.WARMUP) {
      compileThePaths();
    }
    scored = 0;
    workerCpuBefore = otherThreadsCpuNanos();
    load =
        newLoad(
            new Arrivals(rate, burst),
            new Work(MICROSECONDS.toNanos(cpu), MICROSECONDS.toNanos(block)));
  }

  /** At a low rate the warm-up alone would not, and the compiler would show in the percentiles. */
  private void compileThePaths() {
    load = newLoad(new Arrivals(40_000, 1), new Work(1000, 0));
    long end = System.nanoTime() + SECONDS.toNanos(1);
    while (System.nanoTime() - end < 0) {
      openLoop();
    }
    load.finish(MeasuredPool.PATIENCE);
  }

  private OpenLoop newLoad(Arrivals arrivals, Work work) {
    return new OpenLoop(
        contender.executor(),
        arrivals,
        Labelled.parse(Distribution.class, distribution).around(work),
        System.nanoTime(),
        Ticker.SYSTEM);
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
        running.finish(Duration.ZERO);
      }
    }
    scored++;
  }

  @TearDown(Level.Iteration)
  public void finishLoad() {
    LoadResult outcome = requireNonNull(load).finish(MeasuredPool.PATIENCE);
    SecondaryRows.report(
        outcome, otherThreadsCpuNanos() - workerCpuBefore, followsErlangC() ? workers : 0);
  }

  private boolean followsErlangC() {
    return distribution.equals("exponential") && burst == 1 && capacity == 0 && cpu == 0;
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
