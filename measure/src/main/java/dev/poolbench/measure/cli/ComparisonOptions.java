package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.ReferenceRows;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Conventions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How two runs are compared. */
final class ComparisonOptions {

  @Mixin private ToleranceOption tolerance = new ToleranceOption();

  @Option(
      names = "--latency-tolerance",
      paramLabel = "PERCENT",
      converter = PercentageConverter.class,
      description = "Also judges the latency percentiles from p50 to p99.9, with this tolerance.")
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
      description =
          "Judges each row by its ratio to the row with this value, such as ${bundle:exampleReference}.")
  private @Nullable String relativeTo;

  private final Conventions conventions;

  ComparisonOptions(Conventions conventions) {
    this.conventions = conventions;
  }

  static String exampleReference(Contenders usual) {
    return usual.params().isEmpty() ? "impl=old" : usual.params().get(0) + "=" + usual.baseline();
  }

  boolean isGiven() {
    return tolerance.isGiven() || latency != null || allocation != null || relativeTo != null;
  }

  @Nullable ReferenceRows reference() {
    if (relativeTo == null) {
      return null;
    }
    String[] parts = relativeTo.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new BadInputException(
          "--relative-to needs PARAMETER=VALUE, such as "
              + exampleReference(conventions.contenders())
              + ", not '"
              + relativeTo
              + "'");
    }
    return new ReferenceRows(parts[0], parts[1], conventions.contenders().component());
  }

  ToleranceRules rules() {
    return tolerance.rules();
  }

  boolean judgesLatency() {
    return latency != null;
  }

  boolean judgesAllocation() {
    return allocation != null;
  }

  Tolerances tolerances(boolean allSecondary) {
    double usual = rules().usual();
    Tolerances tolerances = Tolerances.of(usual).and(row -> allSecondary, usual);
    if (latency != null) {
      tolerances = tolerances.and(conventions::isLatency, latency);
    }
    if (allocation != null) {
      tolerances = tolerances.and(conventions::isAllocation, allocation);
    }
    return rules().applyTo(tolerances);
  }

  List<Change> compare(Run base, Run candidate, boolean allSecondary) {
    require(
        latency == null || base.rows().values().stream().anyMatch(conventions::isLatency),
        "--latency-tolerance: "
            + base.name()
            + " has no latency percentiles; measure with -bm sample");
    require(
        allocation == null || base.rows().values().stream().anyMatch(conventions::isAllocation),
        "--alloc-tolerance: " + base.name() + " has no allocation rows; measure with -prof gc");
    List<Change> changes = Comparison.of(base, candidate, tolerances(allSecondary), reference());
    if (relativeTo != null && changes.stream().noneMatch(Change::isShared)) {
      throw new BadInputException(
          "--relative-to: no row has a counterpart with " + relativeTo + " on both sides");
    }
    return changes;
  }
}
