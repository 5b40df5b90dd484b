package dev.poolbench.sizer.output;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Table;
import dev.poolbench.sizer.search.Performance;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingResult;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.SizingResult.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A plan in words and figures, which the terminal and the page both show. */
public record PlanSummary(List<Choice> choices, String tableTitle, Table table) {
  public static final String MISSED =
      "Not feasible: the best pool that was found missed the target in its last trial.";

  /** One part of the answer, and the reason for it. */
  public record Choice(String what, String why) {}

  private record Row(Point point, int group) {}

  public static PlanSummary of(SizingAdvice advice, Plan plan) {
    List<Choice> choices = new ArrayList<>();
    List<PoolSizes.Size> pools = plan.sizes().pools();
    for (int pool = 0; pool < pools.size(); pool++) {
      String whose = pools.size() == 1 ? "" : " for " + advice.nameOf(pool);
      SizingResult.Reasons why = plan.reasons().get(pool);
      choices.add(new Choice("Workers" + whose + ": " + pools.get(pool).workers(), why.workers()));
      choices.add(
          new Choice(
              "Queue capacity"
                  + whose
                  + ": "
                  + (pools.get(pool).isBounded() ? pools.get(pool).capacity() : "not advised"),
              why.capacity()));
    }
    if (pools.get(0).isBounded()) {
      choices.add(new Choice("Policy: " + SizingAdvice.POLICY, SizingAdvice.WHY_POLICY));
    }
    choices.add(headroom(plan));
    return new PlanSummary(
        choices,
        "Measured on " + plan.measuredOn() + ". Brackets hold the simulation's prediction.",
        tableOf(advice, plan));
  }

  private static Choice headroom(Plan plan) {
    if (plan.headroom() == 0) {
      return new Choice(
          "Headroom: none",
          "The last trial at the given load missed the target, or a longer one would");
    }
    String beyond =
        plan.byLoad().stream()
            .filter(point -> point.load() > plan.headroom())
            .findFirst()
            .map(
                point ->
                    "At "
                        + Figures.of(point.load())
                        + "x the load, the trial or the simulation missed the target")
            .orElse("No higher load was tried");
    return new Choice(
        "Headroom: " + Math.round(100 * (plan.headroom() - 1)) + "% more load",
        "Up to %sx the load, at most 1%% of the tasks were late or rejected. %s"
            .formatted(Figures.of(plan.headroom()), beyond));
  }

  private static Table tableOf(SizingAdvice advice, Plan plan) {
    List<Row> rows =
        IntStream.range(0, advice.groups().size())
            .boxed()
            .flatMap(group -> plan.byLoad().stream().map(point -> new Row(point, group)))
            .toList();
    Table.Builder<Row> table = Table.of(rows);
    if (advice.groups().size() > 1) {
      table = table.column("kind", row -> advice.nameOf(row.group()));
    }
    return table
        .column("load", row -> Figures.of(row.point().load()) + "x")
        .column("p50 ms", both(figures -> figures.p50Nanos() / 1e6))
        .column("p99 ms", both(figures -> figures.p99Nanos() / 1e6))
        .column("goodput /s", both(Performance::goodput))
        .column("rejected %", both(figures -> 100 * figures.rejected()))
        .build();
  }

  private static Function<Row, Object> both(ToDoubleFunction<Performance> figure) {
    return row ->
        "%s (%s)"
            .formatted(
                Figures.of(figure.applyAsDouble(row.point().measured().get(row.group()))),
                Figures.of(figure.applyAsDouble(row.point().estimated().get(row.group()))));
  }
}
