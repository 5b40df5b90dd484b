package dev.poolbench.measure.run.schedule;

/** How the JVMs of a round share the machine. */
public enum MeasurementEngine {
  /** They are alive together, and take short turns. */
  SLICES,
  /** Each runs from start to end, one after another. */
  FORKS
}
