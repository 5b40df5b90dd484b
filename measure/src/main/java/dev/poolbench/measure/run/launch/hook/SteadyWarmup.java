package dev.poolbench.measure.run.launch.hook;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Ends a warm-up once the compilers have gone quiet and the row gets neither faster nor slower. The
 * machine's drift can look like either, which only delays the end.
 */
public final class SteadyWarmup {
  /** In slices. The last such stretch is compared with the one before it. */
  private static final int STRETCH = 12;

  private static final double MOST_CHANGE = 0.05;

  private final List<Long> operations = new ArrayList<>();
  private final List<Long> compiledMillis = new ArrayList<>();

  void afterWarmupSlice(IterationParams warmup, long operationsInSlice) {
    if (isSteadyAfter(operationsInSlice, JitWarmup.compiledMillis())) {
      PageFaultWarmup.setCount(warmup, operations.size());
    }
  }

  boolean isSteadyAfter(long operationsInSlice, long compiledSoFar) {
    operations.add(operationsInSlice);
    compiledMillis.add(compiledSoFar);
    int end = operations.size();
    return end >= 2 * STRETCH
        && compiledSoFar - compiledMillis.get(end - 1 - STRETCH) < JitWarmup.BUSY_MILLIS
        && Math.abs(inStretchBefore(end) - inStretchBefore(end - STRETCH))
            <= MOST_CHANGE * inStretchBefore(end);
  }

  private long inStretchBefore(int end) {
    long sum = 0;
    for (long count : operations.subList(end - STRETCH, end)) {
      sum += count;
    }
    return sum;
  }
}
