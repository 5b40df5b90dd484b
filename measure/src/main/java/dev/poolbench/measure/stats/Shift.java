package dev.poolbench.measure.stats;

/**
 * A lasting change in one row.
 *
 * @param run the first run after a step, or the one in which a creep begins
 * @param until the run in which it is complete
 * @param before the fitted score
 * @param ratio of the score after to that before
 */
public record Shift(Kind kind, int run, int until, double before, Ratio ratio) {
  /** All at once, or in parts that are each within the tolerance. */
  public enum Kind {
    STEP,
    CREEP
  }
}
