package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.ComponentParam;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * What the author of some benchmarks knows about reading their results.
 *
 * @param contenders who competes, unless the user says otherwise
 * @param withDefaults gives a stored row the parameters that its benchmark has gained since
 * @param ranked the rows of a run that are worth ranking, which may include derived ones
 * @param advice what to choose; where there is none, the page says who leads in each benchmark
 */
public record Conventions(
    Contenders contenders,
    UnaryOperator<RowKey> withDefaults,
    Function<Run, List<Row>> ranked,
    BiFunction<Run, Contenders, Advice> advice,
    Metrics metrics,
    Function<Run, List<ReportSection>> sections) {
  /** A name that no parameter, contender or metric has. */
  private static final String NONE = "(none)";

  public static final String JMH_ALLOCATION = "gc.alloc.rate.norm";

  /** The extremes of JMH's sample mode are single observations, and are left out. */
  private static final Pattern JMH_PERCENTILE = Pattern.compile("(.*:)?p0\\.(50|90|95|99|999)");

  /** For benchmarks of which nothing is known but what JMH writes. */
  public static final Conventions JMH =
      new Conventions(
          new Contenders(List.of(), NONE, new ComponentParam(NONE, NONE, NONE)),
          key -> key,
          Run::primary,
          (run, contenders) -> Advice.NONE,
          new Metrics(NONE, NONE, JMH_ALLOCATION, List.of(), (run, key) -> Optional.empty()),
          run -> List.of());

  /**
   * The names of the secondary rows that are shown beside a score, where a run has them.
   *
   * @param netCpu without the harness's share, and charted in place of {@code cpu}
   * @param latencies the prefixes of percentiles such as {@code p99}; the first is charted
   * @param lost the percentage of a row's operations that were turned away or dropped
   */
  public record Metrics(
      String cpu,
      String netCpu,
      String allocation,
      List<String> latencies,
      BiFunction<Run, RowKey, Optional<Double>> lost) {}

  public boolean isLatency(Row row) {
    String name = row.key().metric();
    return JMH_PERCENTILE.matcher(name).matches()
        || metrics.latencies.stream().anyMatch(it -> name.matches(Pattern.quote(it) + "p[\\d.]+"));
  }

  public boolean isAllocation(Row row) {
    return row.key().metric().equals(metrics.allocation)
        || row.key().metric().equals(JMH_ALLOCATION);
  }
}
