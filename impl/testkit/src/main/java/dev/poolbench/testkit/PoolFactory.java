package dev.poolbench.testkit;

import java.util.Set;
import java.util.concurrent.ExecutorService;

/**
 * Makes the executors that the benchmarks measure and the checks examine. An implementation that is
 * named on a command line needs a public constructor without arguments.
 */
public interface PoolFactory {
  /**
   * Creates a running executor with at most {@link PoolConfig#max} threads. It may ignore any other
   * setting that {@link #features} does not claim.
   */
  ExecutorService create(PoolConfig config);

  /** What the executors support. Benchmarks and checks that need anything more are left out. */
  default Set<Feature> features() {
    return Set.of();
  }
}
