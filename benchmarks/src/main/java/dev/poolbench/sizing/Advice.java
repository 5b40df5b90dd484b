package dev.poolbench.sizing;

import dev.poolbench.sizing.Outcome.Plan;
import java.util.List;
import java.util.Optional;

/**
 * All that sizing has to say.
 *
 * @param separatePools present only if they do better than one pool
 * @param findings what else was found, a sentence each
 * @param assumptions what was taken on trust or could not be known, a sentence each
 */
public record Advice(
    List<Group> groups,
    Outcome onePool,
    Optional<Plan> separatePools,
    List<String> findings,
    List<String> assumptions) {
  public static final String POLICY = "abort";
  public static final String WHY_POLICY =
      "arrivals do not wait for the pool, so under overload some must be turned away; abort tells their callers at once, where caller-runs would stall the thread that takes new requests";

  /** What to take, if anything meets the target. */
  public Optional<Plan> best() {
    return separatePools.or(
        () -> onePool instanceof Plan plan ? Optional.of(plan) : Optional.empty());
  }

  /** What a group is called in a table. */
  public String nameOf(int group) {
    String kind = groups.get(group).kind();
    return kind.isEmpty() ? "other" : kind;
  }
}
