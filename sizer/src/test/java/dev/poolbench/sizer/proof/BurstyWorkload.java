package dev.poolbench.sizer.proof;

import java.util.random.RandomGenerator;

/** Sleeps for 10 to 30 ms. The bursts are in the arrivals that its scenario gives it. */
public final class BurstyWorkload implements Workload {
  @Override
  public Runnable next(RandomGenerator random) {
    return new Sleep(random.nextDouble(10, 30));
  }
}
