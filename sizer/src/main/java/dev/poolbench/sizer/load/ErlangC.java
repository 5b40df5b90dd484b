package dev.poolbench.sizer.load;

/** Queueing theory's answer for Poisson arrivals and exponential task times. */
public final class ErlangC {
  private ErlangC() {}

  /**
   * The mean wait in the queue, in the unit of the service time. Infinite if the workers cannot
   * keep up.
   */
  public static double meanWait(int workers, double arrivalsPerUnit, double meanService) {
    double load = arrivalsPerUnit * meanService;
    if (load >= workers) {
      return Double.POSITIVE_INFINITY;
    }
    // Erlang B by its recurrence, which unlike the factorials cannot overflow.
    double blocking = 1;
    for (int n = 1; n <= workers; n++) {
      blocking = load * blocking / (n + load * blocking);
    }
    double chanceOfWaiting = workers * blocking / (workers - load * (1 - blocking));
    return chanceOfWaiting * meanService / (workers - load);
  }
}
