package dev.poolbench.sizer.search;

import dev.poolbench.sizer.search.SizingResult.Plan;
import java.util.List;
import java.util.Optional;

/**
 * The sizer's whole answer, which each output format presents.
 *
 * @param separatePools present only if they do better than one pool
 * @param findings what else was found, a sentence each
 * @param assumptions what was taken on trust or could not be known, a sentence each
 */
public record SizingAdvice(
    List<TaskGroup> groups,
    SizingResult onePool,
    Optional<Plan> separatePools,
    List<String> findings,
    List<String> assumptions) {
  public static final String POLICY = "abort";
  public static final String WHY_POLICY =
      "Under overload, tasks keep arriving, so some must be turned away. With abort,"
          + " their callers learn of it at once. The policy caller-runs would stall the"
          + " thread that takes new requests";

  /** The plan to recommend, if any meets the target. */
  public Optional<Plan> best() {
    return separatePools.or(
        () -> onePool instanceof Plan plan ? Optional.of(plan) : Optional.empty());
  }

  /** False also for a plan whose last trial at the given load missed the target. */
  public boolean meetsTarget() {
    return best().filter(plan -> plan.headroom() > 0).isPresent();
  }

  /** Why one pool for all the tasks cannot meet the target. Call it only if that is so. */
  public String whyInfeasible() {
    return ((SizingResult.Infeasible) onePool).reason();
  }

  /** What a group is called in a table. */
  public String nameOf(int group) {
    String kind = groups.get(group).kind();
    return kind.isEmpty() ? "other" : kind;
  }
}
