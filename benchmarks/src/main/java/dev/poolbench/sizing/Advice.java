package dev.poolbench.sizing;

import java.util.List;

/** The outcome of sizing. */
public sealed interface Advice {
  /** No pool can meet the target. */
  record Infeasible(String reason) implements Advice {}

  /** A pool that met it, and the reason for each choice. */
  record Pool(
      int workers,
      int queueCapacity,
      String whyWorkers,
      String whyCapacity,
      List<AtLoad> loads,
      List<String> warnings)
      implements Advice {
    public static final String POLICY = "abort";
    public static final String WHY_POLICY =
        "arrivals do not wait for the pool, so under overload some must be turned away; abort tells their callers at once, where caller-runs would stall the thread that takes new requests";
  }

  /** The advised pool at a multiple of the rate. */
  record AtLoad(double load, Performance estimated, Performance measured) {}
}
