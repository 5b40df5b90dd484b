package dev.poolbench.measure.trend;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.LineChart;
import dev.poolbench.measure.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each row's history on a page that needs no network. The template escapes all of it. */
public record TrendPage(Trend trend) {
  public String html() {
    return Report.render("trend.jte", this);
  }

  /** Rows that fail come first, and then those that shifted. */
  public List<LineChart> charts() {
    Set<RowKey> failing =
        trend.changes().stream().filter(RowChange::fails).map(RowChange::key).collect(toSet());
    return trend.history().rows().stream()
        .sorted(
            comparing((Series row) -> !failing.contains(row.key()))
                .thenComparing(row -> trend.shiftsIn(row).isEmpty()))
        .map(row -> chartOf(trend.history(), row, trend.shiftsIn(row)))
        .toList();
  }

  /** The chart of the finding's first row, unless that stands for all rows. */
  public List<LineChart> chartOf(Finding finding) {
    return trend.history().rows().stream()
        .filter(row -> row.key().equals(finding.changes().get(0).key()))
        .map(row -> chartOf(trend.history(), row, trend.shiftsIn(row)))
        .toList();
  }

  public String runNamesAsJson() {
    List<String> names =
        trend.history().runs().stream()
            .map(run -> (run.name() + " " + run.commit()).strip())
            .toList();
    return new ObjectMapper().valueToTree(names).toString();
  }

  private static LineChart chartOf(History history, Series row, List<Shift> shifts) {
    String better = row.unit().higherIsBetter() ? "; higher is better" : "; lower is better";
    LineChart chart =
        new LineChart(row.key().shortName(), row.key().conditions() + better, "run")
            .line(
                row.unit().text(),
                row.points().stream()
                    .map(point -> Map.entry(point.run() + 1.0, point.score()))
                    .toList());
    for (Shift shift : shifts) {
      String when = shift.kind() == Shift.Shape.STEP ? " at " : " since ";
      chart.mark(
          shift.run() + 1,
          Figures.change(shift.ratio().value()) + when + history.runs().get(shift.run()).name());
    }
    return chart;
  }
}
