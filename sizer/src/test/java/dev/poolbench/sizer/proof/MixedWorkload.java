package dev.poolbench.sizer.proof;

import java.util.random.RandomGenerator;

/** Three quick tasks of 2 to 6 ms for each slow one of 50 to 150 ms. */
public final class MixedWorkload implements Workload {
  @Override
  public Runnable next(RandomGenerator random) {
    if (random.nextInt(4) == 0) {
      return new Slow(random.nextDouble(50, 150));
    }
    return new Quick(random.nextDouble(2, 6));
  }

  record Quick(double millis) implements Runnable {
    @Override
    public void run() {
      Clock.sleep(millis);
    }
  }

  record Slow(double millis) implements Runnable {
    @Override
    public void run() {
      Clock.sleep(millis);
    }
  }
}
