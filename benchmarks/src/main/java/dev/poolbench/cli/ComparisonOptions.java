package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.advice.PoolResults;
import dev.poolbench.measure.cli.PercentageConverter;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Change;
import dev.poolbench.measure.stats.Comparison;
import dev.poolbench.measure.stats.Reference;
import dev.poolbench.measure.stats.Tolerances;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How two runs are compared. */
final class ComparisonOptions {
  static final double DEFAULT_TOLERANCE = 0.10;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      converter = PercentageConverter.class,
      description = "The change in a score that does not matter. Default: 10%%.")
  private @Nullable Double tolerance;

  @Option(
      names = "--latency-tolerance",
      paramLabel = "PERCENT",
      converter = PercentageConverter.class,
      description = "Also judges latency percentiles, with this tolerance.")
  private @Nullable Double latency;

  @Option(
      names = "--alloc-tolerance",
      paramLabel = "PERCENT",
      converter = PercentageConverter.class,
      description = "Also judges bytes allocated per operation, with this tolerance.")
  private @Nullable Double allocation;

  @Option(
      names = "--relative-to",
      paramLabel = "PARAM=VALUE",
      description = "Judges each row by its ratio to the row with this value, such as pool=jdk.")
  private @Nullable String relativeTo;

  boolean isGiven() {
    return tolerance != null || latency != null || allocation != null || relativeTo != null;
  }

  @Nullable Reference reference() {
    if (relativeTo == null) {
      return null;
    }
    String[] parts = relativeTo.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new BadInputException(
          "--relative-to needs PARAMETER=VALUE, such as pool=jdk, not '" + relativeTo + "'");
    }
    return new Reference(parts[0], parts[1], PoolResults.QUEUE);
  }

  List<Change> compare(Run base, Run candidate, boolean allSecondary) {
    double usual = requireNonNullElse(tolerance, DEFAULT_TOLERANCE);
    Tolerances tolerances = Tolerances.of(usual).and(row -> allSecondary, usual);
    if (latency != null) {
      require(base, PoolResults::isLatency, "--latency-tolerance: %s has no latency percentiles");
      tolerances = tolerances.and(PoolResults::isLatency, latency);
    }
    if (allocation != null) {
      require(
          base,
          PoolResults::isAllocation,
          "--alloc-tolerance: %s has no allocation rows; measure with -prof gc");
      tolerances = tolerances.and(PoolResults::isAllocation, allocation);
    }
    List<Change> changes = Comparison.of(base, candidate, tolerances, reference());
    if (relativeTo != null && changes.stream().noneMatch(Change::isShared)) {
      throw new BadInputException(
          "--relative-to: no row has a counterpart with " + relativeTo + " on both sides");
    }
    return changes;
  }

  private static void require(Run run, Predicate<Row> kind, String otherwise) {
    if (run.rows().values().stream().noneMatch(kind)) {
      throw new BadInputException(otherwise.replace("%s", run.name()));
    }
  }
}
