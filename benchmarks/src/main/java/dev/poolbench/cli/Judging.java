package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.results.BadInputException;
import dev.poolbench.results.Row;
import dev.poolbench.results.Run;
import dev.poolbench.stats.Change;
import dev.poolbench.stats.Comparison;
import dev.poolbench.stats.Reference;
import dev.poolbench.stats.Tolerances;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How two runs are compared. */
final class Judging {
  static final double DEFAULT_TOLERANCE = 0.10;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      converter = Percentage.class,
      description = "The change in a score that does not matter. Default: 10%%.")
  private @Nullable Double tolerance;

  @Option(
      names = "--latency-tolerance",
      paramLabel = "PERCENT",
      converter = Percentage.class,
      description = "Also judges latency percentiles, with this tolerance.")
  private @Nullable Double latency;

  @Option(
      names = "--alloc-tolerance",
      paramLabel = "PERCENT",
      converter = Percentage.class,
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
    return relativeTo == null ? null : Reference.parse(relativeTo);
  }

  List<Change> compare(Run base, Run candidate, boolean allSecondary) {
    require(
        latency, base, Tolerances::isLatency, "--latency-tolerance: %s has no latency percentiles");
    require(
        allocation,
        base,
        Tolerances::isAllocation,
        "--alloc-tolerance: %s has no allocation rows; measure with -prof gc");
    List<Change> changes =
        Comparison.of(
            base,
            candidate,
            new Tolerances(
                requireNonNullElse(tolerance, DEFAULT_TOLERANCE),
                latency,
                allocation,
                allSecondary),
            reference());
    if (relativeTo != null && changes.stream().allMatch(change -> change.ratio() == null)) {
      throw new BadInputException(
          "--relative-to: no row has a counterpart with " + relativeTo + " on both sides");
    }
    return changes;
  }

  private static void require(
      @Nullable Double asked, Run run, Predicate<Row> kind, String otherwise) {
    if (asked != null && run.rows().values().stream().noneMatch(kind)) {
      throw new BadInputException(otherwise.replace("%s", run.name()));
    }
  }
}
