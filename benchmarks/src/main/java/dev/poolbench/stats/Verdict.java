package dev.poolbench.stats;

import dev.poolbench.testkit.Labelled;

/** What became of a row between two runs. */
public enum Verdict implements Labelled {
  SLOWER,
  MISSING,
  INCONCLUSIVE,
  FASTER,
  SAME,
  NEW
}
