package dev.poolbench.stats;

import dev.poolbench.results.Row;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which rows are compared, and the change that each may show, as a share of its base.
 *
 * @param latency for latency percentiles, which are left out without it
 * @param allocation for bytes per operation, likewise
 * @param allSecondary whether every other secondary row is compared too, as the primary ones are
 */
public record Tolerances(
    double primary, @Nullable Double latency, @Nullable Double allocation, boolean allSecondary) {
  /**
   * Ours, and those of JMH's sample mode. The extremes are single observations, and are left out.
   */
  private static final Pattern PERCENTILE =
      Pattern.compile("(wait|total)\\.p[\\d.]+|(.*:)?p0\\.(50|90|95|99|999)");

  public static Tolerances of(double primary) {
    return new Tolerances(primary, null, null, false);
  }

  public static boolean isLatency(Row row) {
    return PERCENTILE.matcher(row.key().metric()).matches();
  }

  public static boolean isAllocation(Row row) {
    return row.key().metric().equals("alloc") || row.key().metric().equals("gc.alloc.rate.norm");
  }

  OptionalDouble forRow(Row row) {
    if (latency != null && isLatency(row)) {
      return OptionalDouble.of(latency);
    }
    if (allocation != null && isAllocation(row)) {
      return OptionalDouble.of(allocation);
    }
    return row.key().isPrimary() || allSecondary
        ? OptionalDouble.of(primary)
        : OptionalDouble.empty();
  }
}
