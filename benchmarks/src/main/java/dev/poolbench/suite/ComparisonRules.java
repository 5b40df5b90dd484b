package dev.poolbench.suite;

import dev.poolbench.bench.Throughput;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.RunSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which of our rows are compared with each other, and so must be measured side by side. */
public final class ComparisonRules {
  static final List<String> CHOICES =
      List.of("pool", "queue", "policy", "capacity", "polls", "metrics", "sizing");

  /**
   * JVMs that live together share their drift. A run's rows are also compared across groups and
   * with other runs, where two such JVMs would pass for independent.
   */
  private static final int ROUNDS_AT_ONCE = 1;

  private ComparisonRules() {}

  public static RunSettings settings(MeasurementEngine engine, @Nullable Budget budget) {
    return new RunSettings(
        engine, budget, ROUNDS_AT_ONCE, ComparisonRules::conditionsOf, ComparisonRules::whyForks);
  }

  private static RowKey conditionsOf(RowKey row) {
    // Plain threads are the ceiling for every burst of the same work.
    if (row.family().equals("PlainThreads")
        || (row.family().equals("Throughput") && !row.param("work").equals("0"))) {
      return new RowKey(
              Throughput.class.getName() + ".burst", "", row.mode(), 0, RowKey.newParams())
          .with("work", row.param("work"));
    }
    return row.without(CHOICES);
  }

  private static Optional<String> whyForks(RowKey row) {
    return row.family().matches("Latency|Shifting")
        ? Optional.of("open-loop arrivals cannot be paused")
        : Optional.empty();
  }
}
