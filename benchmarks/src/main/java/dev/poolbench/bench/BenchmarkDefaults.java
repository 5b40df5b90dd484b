package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How every benchmark here is forked, warmed and measured. Busy workers would starve the JIT
 * compiler on a small machine, so {@code -Xbatch} makes them wait for it. The heap is touched
 * ahead, so that pools which allocate do not pay for page faults.
 *
 * <p>A shorter warm-up would leave time for more rounds, but the compiler then stalls the
 * measurement, and most for the fastest pools.
 *
 * <p>Benchmark methods are not inlined into JMH's loop, which is compiled again as iterations end,
 * and would stall the measurement if it were large.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(MICROSECONDS)
@Fork(
    value = 3,
    jvmArgs = {"-Xbatch", "-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 400, timeUnit = MILLISECONDS)
@Measurement(iterations = 3, time = 150, timeUnit = MILLISECONDS)
public abstract class BenchmarkDefaults {
  /** In bytes, as the flags above set it. */
  public static final long HEAP = 256L << 20;
}
