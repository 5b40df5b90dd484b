package dev.poolbench.measure.trend;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.LineChart;
import dev.poolbench.measure.report.Report;
import dev.poolbench.measure.report.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Each row's history on a page that needs no network. The template escapes all of it.
 *
 * @param names those of the runs, as JSON
 */
public record TrendPage(
    String title,
    List<String> warnings,
    List<String> notes,
    Table findings,
    List<LineChart> charts,
    String names) {
  public static String of(Trend trend) {
    History history = trend.history();
    Set<RowKey> failing =
        trend.findings().stream().filter(Finding::fails).map(Finding::key).collect(toSet());
    TrendTable table = new TrendTable(trend);
    TrendPage page =
        new TrendPage(
            history.name(),
            trend.warnings(),
            table.notes(),
            table.forPeople(),
            history.rows().stream()
                .sorted(
                    comparing((Series row) -> !failing.contains(row.key()))
                        .thenComparing(row -> trend.shiftsIn(row).isEmpty()))
                .map(row -> chartOf(history, row, trend.shiftsIn(row)))
                .toList(),
            new ObjectMapper()
                .valueToTree(
                    history.runs().stream()
                        .map(run -> (run.name() + " " + run.commit()).strip())
                        .toList())
                .toString());
    return Report.render("trend.jte", page);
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
