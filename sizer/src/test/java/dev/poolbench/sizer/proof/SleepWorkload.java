package dev.poolbench.sizer.proof;

import java.util.random.RandomGenerator;

/** Sleeps for a log-normal time: 15 ms at the median, 18 ms on average and 61 ms at the p99. */
public final class SleepWorkload implements Workload {
  @Override
  public Runnable next(RandomGenerator random) {
    return new Sleep(15 * Math.exp(0.6 * random.nextGaussian()));
  }
}
