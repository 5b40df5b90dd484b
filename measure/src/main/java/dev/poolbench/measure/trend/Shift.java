package dev.poolbench.measure.trend;

import dev.poolbench.measure.compare.Ratio;

/**
 * A lasting change in one row.
 *
 * @param run the first run after a step, or the one in which a creep begins
 * @param until the run in which it is complete
 * @param before the fitted score
 * @param ratio of the score after to that before
 */
public record Shift(Shape kind, int run, int until, double before, Ratio ratio) {
  /** A step comes all at once. Creep comes in parts that are each within the tolerance. */
  public enum Shape {
    STEP,
    CREEP,
    /** The row is in no run from this one on. Such a shift has no ratio. */
    END
  }
}
