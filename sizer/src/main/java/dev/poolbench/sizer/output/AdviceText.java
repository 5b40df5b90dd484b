package dev.poolbench.sizer.output;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.report.Format;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingResult.Plan;
import java.util.List;
import java.util.Optional;

/** SizingAdvice for a terminal. */
public final class AdviceText {
  private AdviceText() {}

  public static String of(SizingAdvice advice, String poolName) {
    Optional<Plan> best = advice.best();
    String context =
        section("Found:", advice.findings()) + section("Assumed:", advice.assumptions());
    if (best.isEmpty()) {
      return line("Not feasible: " + advice.whyInfeasible() + ".") + context;
    }
    Plan plan = best.get();
    PlanSummary summary = PlanSummary.of(advice, plan);
    PoolCode code = PoolCode.of(advice, plan.sizes(), poolName);
    return (advice.meetsTarget() ? "" : line(PlanSummary.MISSED))
        + summary.choices().stream()
            .map(choice -> line(choice.what()) + line("  " + choice.why() + "."))
            .collect(joining())
        + "\n"
        + line(summary.tableTitle())
        + Format.TABLE.render(summary.table())
        + plan.warnings().stream().map(AdviceText::line).collect(joining())
        + context
        + code.sections().entrySet().stream()
            .map(it -> section(it.getKey() + ":", it.getValue()))
            .collect(joining());
  }

  static String section(String heading, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : "\n" + line(heading) + lines.stream().map(text -> line("  " + text)).collect(joining());
  }

  private static String line(String text) {
    return Format.TABLE.paragraph(text);
  }
}
