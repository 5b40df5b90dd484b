package dev.poolbench.sizer.output;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.sizer.search.Performance;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.SizingResult.Point;

/** SizingAdvice for programs. The top level always describes one pool for all the tasks. */
public final class AdviceJson {
  private AdviceJson() {}

  public static String of(SizingAdvice advice, String poolName) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("feasible", advice.meetsTarget());
    if (advice.onePool() instanceof Plan plan) {
      putPool(json, plan, 0);
      putEvidence(json, advice, plan, poolName);
    } else {
      json.putNull("workers").putNull("queueCapacity").put("reason", advice.whyInfeasible());
    }
    if (advice.separatePools().isPresent()) {
      Plan plan = advice.separatePools().get();
      ObjectNode separate = json.putObject("separatePools");
      ArrayNode pools = separate.putArray("pools");
      for (int pool = 0; pool < plan.sizes().pools().size(); pool++) {
        putPool(pools.addObject().put("kind", advice.nameOf(pool)), plan, pool);
      }
      putEvidence(separate, advice, plan, poolName);
    }
    advice.findings().forEach(json.putArray("findings")::add);
    advice.assumptions().forEach(json.putArray("assumptions")::add);
    return json.toPrettyString() + "\n";
  }

  private static void putPool(ObjectNode json, Plan plan, int pool) {
    json.put("workers", plan.sizes().pools().get(pool).workers())
        .put("queueCapacity", plan.sizes().pools().get(pool).capacity())
        .put("policy", SizingAdvice.POLICY)
        .putObject("reasons")
        .put("workers", plan.reasons().get(pool).workers())
        .put("queueCapacity", plan.reasons().get(pool).capacity())
        .put("policy", SizingAdvice.WHY_POLICY);
    if (!plan.sizes().pools().get(pool).isBounded()) {
      json.putNull("queueCapacity")
          .putNull("policy")
          .withObjectProperty("reasons")
          .remove("policy");
    }
  }

  private static void putEvidence(
      ObjectNode json, SizingAdvice advice, Plan plan, String poolName) {
    json.put("measuredOn", plan.measuredOn()).put("headroom", plan.headroom());
    ArrayNode loads = json.putArray("loads");
    for (int group = 0; group < advice.groups().size(); group++) {
      for (Point point : plan.byLoad()) {
        // Programs index this array, so it holds only the fixed loads, in their order.
        if (Plan.LOADS.contains(point.load())) {
          ObjectNode load = loads.addObject().put("load", point.load());
          if (advice.groups().size() > 1) {
            load.put("kind", advice.nameOf(group));
          }
          fill(load.putObject("measured"), point.measured().get(group));
          fill(load.putObject("estimated"), point.estimated().get(group));
        }
      }
    }
    plan.warnings().forEach(json.putArray("warnings")::add);
    PoolCode code = PoolCode.of(advice, plan.sizes(), poolName);
    json.putObject("code")
        .put("poolbench", String.join("\n", code.poolbench()))
        .put("jdk", String.join("\n", code.jdk()))
        .put("starter", String.join("\n", code.starter()))
        .put("springBoot", String.join("\n", code.boot()));
  }

  private static void fill(ObjectNode json, Performance figures) {
    json.put("p50Millis", figures.p50Nanos() / 1e6)
        .put("p99Millis", figures.p99Nanos() / 1e6)
        .put("goodput", figures.goodput())
        .put("rejected", figures.rejected());
  }
}
