package dev.poolbench.suite;

import dev.poolbench.bench.Throughput;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.TimeLimit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

  public static RunSettings settings(
      MeasurementEngine engine, @Nullable Budget budget, @Nullable TimeLimit limit) {
    UnaryOperator<RowKey> conditions =
        engine == MeasurementEngine.SHARED
            ? ComparisonRules::conditionsInSharedJvms
            : ComparisonRules::conditionsOf;
    return new RunSettings(
        engine, budget, ROUNDS_AT_ONCE, limit, conditions, ComparisonRules::whyForks);
  }

  /** A JVM runs one row at a time, so two rows of one contender in a group would need two. */
  private static RowKey conditionsInSharedJvms(RowKey row) {
    RowKey conditions = conditionsOf(row);
    for (String choice : List.of("policy", "capacity")) {
      conditions =
          row.param(choice).matches("0?") ? conditions : conditions.with(choice, row.param(choice));
    }
    return conditions;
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
    return row.family().equals("Shifting")
        ? Optional.of("its load cannot be paused")
        : Optional.empty();
  }
}
