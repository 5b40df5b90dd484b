package dev.poolbench.sizer.output;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.sizer.search.Performance;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.SizingResult.Point;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** SizingAdvice as a page that needs no network. The template escapes all of it. */
public record PlanPage(SizingAdvice advice, String poolName) {

  /**
   * One chart.
   *
   * @param data JSON for the page's script
   */
  public record Chart(String title, String data) {}

  private record Axis(String name, List<Point> points, ToDoubleFunction<Point> place) {}

  public String render() {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("plan.jte", this, html);
    return html.toString();
  }

  public List<Chart> chartsOf(Plan plan) {
    List<Chart> charts = new ArrayList<>();
    for (int group = 0; group < advice.groups().size(); group++) {
      int pool = plan.sizes().poolOf(group);
      String whose = advice.groups().size() == 1 ? "" : advice.nameOf(group) + ": ";
      for (Axis axis :
          List.of(
              new Axis("workers", plan.byWorkers(), point -> point.sizes().workers(pool)),
              new Axis("load", plan.byLoad(), Point::load))) {
        ObjectNode latency =
            dataOf(plan, axis, group, figures -> figures.p99Nanos() / 1e6)
                .put("unit", " ms")
                .put("target", advice.groups().get(group).targetNanos() / 1e6);
        ObjectNode rejected =
            dataOf(plan, axis, group, figures -> 100 * figures.rejected()).put("unit", "%");
        charts.add(new Chart(whose + "p99 against " + axis.name(), latency.toString()));
        charts.add(new Chart(whose + "rejections against " + axis.name(), rejected.toString()));
      }
    }
    return charts;
  }

  private static ObjectNode dataOf(
      Plan plan, Axis axis, int group, ToDoubleFunction<Performance> figure) {
    ObjectNode data = JsonNodeFactory.instance.objectNode().put("axis", axis.name());
    ArrayNode measured = data.putArray("measured");
    ArrayNode estimated = data.putArray("estimated");
    for (Point point : axis.points()) {
      double x = axis.place().applyAsDouble(point);
      ArrayNode real =
          measured.addArray().add(x).add(figure.applyAsDouble(point.measured().get(group)));
      estimated.addArray().add(x).add(figure.applyAsDouble(point.estimated().get(group)));
      if (point.load() == 1 && point.sizes().equals(plan.sizes())) {
        data.set("answer", real);
      }
    }
    return data;
  }
}
