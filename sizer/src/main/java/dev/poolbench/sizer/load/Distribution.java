package dev.poolbench.sizer.load;

import dev.poolbench.testkit.Labelled;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** How task times vary around their mean. */
public enum Distribution implements Labelled {
  FIXED,
  EXPONENTIAL,
  /** With a standard deviation of 1 in the logarithm, which puts p99 at six times the mean. */
  LOGNORMAL;

  /** Tasks whose computing and blocking stretch together. */
  public Function<RandomGenerator, Work> around(Work mean) {
    return random -> {
      double factor =
          switch (this) {
            case FIXED -> 1;
            case EXPONENTIAL -> random.nextExponential();
            case LOGNORMAL -> Math.exp(random.nextGaussian() - 0.5);
          };
      return new Work(Math.round(factor * mean.cpuNanos()), Math.round(factor * mean.blockNanos()));
    };
  }
}
