package dev.poolbench.measure.run.schedule;

/** How the JVMs of a round share the machine. */
public enum MeasurementEngine {
  /** They are alive together and take short turns, and each runs all the rows of one contender. */
  SHARED,
  /** They are alive together and take short turns, and each runs one row. */
  SLICES,
  /** Each runs from start to end, one after another. */
  FORKS
}
