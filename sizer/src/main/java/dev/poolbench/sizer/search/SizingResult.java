package dev.poolbench.sizer.search;

import java.util.List;

/** The result of sizing one pool, or a pool for each kind of task. */
public sealed interface SizingResult {
  /** No size can meet the target. */
  record Infeasible(String reason) implements SizingResult {}

  /**
   * Pools that met the target.
   *
   * @param reasons for each pool
   * @param measuredOn what the trials played
   * @param byLoad these pools at multiples of the rate, in order
   * @param byWorkers pools with other numbers of workers, in order, if they were asked for
   * @param headroom the most load up to which every trial met the target; 0 if none did
   */
  record Plan(
      PoolSizes sizes,
      List<Reasons> reasons,
      String measuredOn,
      List<Point> byLoad,
      List<Point> byWorkers,
      double headroom,
      List<String> warnings)
      implements SizingResult {
    /** The loads that every plan is tried at. The search for the headroom adds others. */
    public static final List<Double> LOADS = List.of(1.0, 1.5, 2.0);
  }

  /** Why a pool has its size. */
  record Reasons(String workers, String capacity) {}

  /**
   * One trial and its simulation, with figures for each group.
   *
   * @param holds whether the trial met the target, and nothing says that a longer one would not
   */
  record Point(
      double load,
      PoolSizes sizes,
      List<Performance> estimated,
      List<Performance> measured,
      boolean holds) {}
}
