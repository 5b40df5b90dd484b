package dev.poolbench.measure.engine;

/** How the JVMs of a round share the machine. */
public enum Engine {
  /** They are alive together, and take short turns. */
  SLICES,
  /** Each runs from start to end, one after another. */
  FORKS
}
