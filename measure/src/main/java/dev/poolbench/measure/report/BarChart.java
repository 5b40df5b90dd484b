package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** One ranking, drawn as bars with their 95% intervals. */
public record BarChart(String title, String conditions, String reading, List<Bar> bars) {
  /** Lengths are percentages of the chart's width. */
  public record Bar(
      String name,
      boolean baseline,
      String value,
      String note,
      double length,
      double low,
      double high) {}

  /**
   * A wide interval is cut off here, as a multiple of the longest bar, so that the bars stay
   * readable.
   */
  private static final double MOST_OVERHANG = 1.5;

  static BarChart of(Ranking ranking, Function<Ranking.Entry, String> note) {
    double longest =
        ranking.entries().stream().mapToDouble(entry -> entry.row().score()).max().orElseThrow();
    double widest =
        ranking.entries().stream()
            .mapToDouble(entry -> Estimator.estimate(entry.row()).high())
            .max()
            .orElseThrow();
    double full = Math.max(longest, Math.min(widest, MOST_OVERHANG * longest));
    DoubleUnaryOperator percent =
        value -> full > 0 ? Math.round(1000 * Math.min(1, value / full)) / 10.0 : 0;
    List<Bar> bars = new ArrayList<>();
    for (Ranking.Entry entry : ranking.entries()) {
      Ratio estimate = Estimator.estimate(entry.row());
      bars.add(
          new Bar(
              entry.name(),
              entry.name().equals(ranking.baseline()),
              Figures.score(entry.row()),
              note.apply(entry),
              percent.applyAsDouble(entry.row().score()),
              percent.applyAsDouble(estimate.low()),
              percent.applyAsDouble(estimate.high())));
    }
    Unit unit = ranking.entries().get(0).row().unit();
    return new BarChart(
        ranking.conditions().shortName(),
        ranking.conditions().conditions(),
        unit.higherIsBetter() ? "more is better" : "less is better",
        bars);
  }
}
