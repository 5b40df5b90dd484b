package dev.poolbench.sizer.load;

import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Draws the task for each arrival. */
public interface Tasks {
  Arrival<Work> at(long nanos, RandomGenerator random);

  static Tasks ofOneKind(Function<RandomGenerator, Work> work) {
    return (nanos, random) -> new Arrival<>(nanos, 0, work.apply(random));
  }
}
