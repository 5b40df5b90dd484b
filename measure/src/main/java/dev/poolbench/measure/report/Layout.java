package dev.poolbench.measure.report;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Ranking;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What the author of some benchmarks knows about showing their results.
 *
 * @param ranked the rows of a run that are worth ranking, which may include derived ones
 * @param topics groups the rankings under the headings of the findings, and may leave some out
 */
public record Layout(
    Function<Run, List<Row>> ranked,
    Function<List<Ranking>, Map<String, List<Ranking>>> topics,
    Metrics metrics,
    List<Matrix.Axes> matrices) {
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
