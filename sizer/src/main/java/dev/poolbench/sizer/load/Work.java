package dev.poolbench.sizer.load;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.infra.Blackhole;

/**
 * What one task does: it computes, and then it blocks.
 *
 * @param workers how many it holds on average, which only the model of a request has other than 1
 */
public record Work(long cpuNanos, long blockNanos, double workers) implements Runnable {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Beside this much computing, a look at the thread's CPU time costs little. */
  private static final long NANOS_PER_LOOK = 100_000;

  /**
   * Counted in work and not by the clock, so that a task that is preempted still does all of it.
   */
  private static final double TOKENS_PER_NANO = calibrate();

  public Work(long cpuNanos, long blockNanos) {
    this(cpuNanos, blockNanos, 1);
  }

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
      compute();
    }
    long end = System.nanoTime() + blockNanos;
    // A worker may hold a permit from its queue, which ends the first park at once.
    for (long left = blockNanos;
        left > 0 && !Thread.currentThread().isInterrupted();
        left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  /**
   * A core is slower while its neighbours are busy. A recorded CPU time has that in it already, so
   * a long computation ends as soon as it has used its time.
   */
  private void compute() {
    long steps = Math.max(1, cpuNanos / NANOS_PER_LOOK);
    long before = steps > 1 ? THREADS.getCurrentThreadCpuTime() : -1;
    for (long step = 0; step < steps; step++) {
      Blackhole.consumeCPU(Math.round(cpuNanos * TOKENS_PER_NANO / steps));
      // The time is negative where the JVM cannot tell, as on a virtual thread.
      if (before >= 0
          && THREADS.getCurrentThreadCpuTime() - before >= cpuNanos - NANOS_PER_LOOK / 2) {
        return;
      }
    }
  }
}
