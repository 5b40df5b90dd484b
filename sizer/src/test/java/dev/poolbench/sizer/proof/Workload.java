package dev.poolbench.sizer.proof;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** A source of tasks. The harness seeds them, and {@code size --task} takes them as they come. */
public interface Workload extends Supplier<Runnable>, AutoCloseable {
  Runnable next(RandomGenerator random);

  @Override
  default Runnable get() {
    return next(ThreadLocalRandom.current());
  }

  @Override
  default void close() {}
}
