package dev.poolbench.measure.compare;

import java.util.Locale;

/** What became of a row between two runs. */
public enum Verdict {
  SLOWER,
  MISSING,
  INCONCLUSIVE,
  FASTER,
  SAME,
  NEW;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
