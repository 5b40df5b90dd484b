package dev.poolbench.measure.run.launch.hook;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Prolongs the short warm-up of a row in a shared JVM while the compilers still work on it. Its
 * parameters can take the code down paths that the JVM has not seen.
 */
public final class JitWarmup {
  /** With less, a compilation is JMH's own bookkeeping or too brief to matter. */
  static final long BUSY_MILLIS = 10;

  private static final int QUIET_SLICES = 3;
  private static final int MOST_SLICES = 40;

  private long compiledBefore = compiledMillis();
  private int quiet;
  private int done;

  static long compiledMillis() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    return compiler == null ? 0 : compiler.getTotalCompilationTime();
  }

  void afterWarmupSlice(IterationParams warmup) {
    long compiled = compiledMillis();
    quiet = compiled - compiledBefore < BUSY_MILLIS ? quiet + 1 : 0;
    compiledBefore = compiled;
    if (++done == warmup.getCount() && quiet < Math.min(done, QUIET_SLICES) && done < MOST_SLICES) {
      PageFaultWarmup.setCount(warmup, done + 1);
    }
  }
}
