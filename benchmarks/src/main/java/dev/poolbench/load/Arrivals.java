package dev.poolbench.load;

import java.util.random.RandomGenerator;

/**
 * When tasks arrive: in bursts that come at random, as a Poisson process.
 *
 * @param rate tasks a second, on average
 * @param burst how many arrive at once; 1 is steady Poisson traffic
 */
public record Arrivals(double rate, int burst) {
  /** The time from the task before, for the task with this number. */
  public long gapNanos(long task, RandomGenerator random) {
    return task % burst == 0 ? Math.round(random.nextExponential() * burst / rate * 1e9) : 0;
  }
}
