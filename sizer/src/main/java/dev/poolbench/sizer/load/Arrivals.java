package dev.poolbench.sizer.load;

import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * When tasks arrive: in bursts that come at random, as a Poisson process.
 *
 * @param rate tasks a second, on average
 * @param burst how many arrive at once; 1 is steady Poisson traffic
 */
public record Arrivals(double rate, int burst) {
  /** This many arrivals, which follow from the seed alone. */
  public Iterator<Arrival<Work>> schedule(Tasks tasks, long count, long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    return new Iterator<>() {
      private long made;
      private long nanos;

      @Override
      public boolean hasNext() {
        return made < count;
      }

      @Override
      public Arrival<Work> next() {
        if (made++ % burst == 0) {
          nanos += Math.round(random.nextExponential() * burst / rate * 1e9);
        }
        return tasks.at(nanos, random);
      }
    };
  }
}
