package dev.poolbench.measure.report;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Contenders;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What the author of some benchmarks knows about showing their results.
 *
 * @param ranked the rows of a run that are worth ranking, which may include derived ones
 * @param advice what to choose; where there is none, the page says who leads in each benchmark
 */
public record Layout(
    Function<Run, List<Row>> ranked,
    BiFunction<Run, Contenders, List<Recommendation>> advice,
    Metrics metrics,
    List<Matrix.Axes> matrices,
    Function<Run, List<Exhibit>> exhibits) {
  /**
   * The names of the secondary rows that are shown beside a score, where a run has them.
   *
   * @param netCpu without the harness's share, and charted in place of {@code cpu}
   * @param latency what the names of the percentiles start with
   * @param unserved the share of the operations that were turned away
   */
  public record Metrics(
      String cpu, String netCpu, String allocation, String latency, String unserved) {}
}
