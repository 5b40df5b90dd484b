package dev.poolbench.sizer.load;

import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.infra.Blackhole;

/** What one task does: it computes, and then it blocks. */
public record Work(long cpuNanos, long blockNanos) implements Runnable {
  /**
   * Counted in work and not by the clock, so that a task that is preempted still does all of it.
   */
  private static final double TOKENS_PER_NANO = calibrate();

  private static double calibrate() {
    int tokens = 20_000;
    long fastest = Long.MAX_VALUE;
    for (int i = 0; i < 1000; i++) {
      long start = System.nanoTime();
      Blackhole.consumeCPU(tokens);
      fastest = Math.min(fastest, System.nanoTime() - start);
    }
    return (double) tokens / fastest;
  }

  public long nanos() {
    return cpuNanos + blockNanos;
  }

  /** An interrupt cuts the blocking short. */
  @Override
  public void run() {
    if (cpuNanos > 0) {
      Blackhole.consumeCPU(Math.round(cpuNanos * TOKENS_PER_NANO));
    }
    long end = System.nanoTime() + blockNanos;
    // A worker may hold a permit from its queue, which ends the first park at once.
    for (long left = blockNanos;
        left > 0 && !Thread.currentThread().isInterrupted();
        left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
