package dev.poolbench.advice;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.compare.ComponentParam;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Conventions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** All that {@code measure} is told about pools. Other projects' results are not affected by it. */
public final class PoolResults {
  /** The JDK's pool is best known with a linked queue. */
  public static final ComponentParam QUEUE =
      new ComponentParam("queue", "linked", MeasuredPool.OWN_QUEUE);

  public static final Contenders CONTENDERS =
      new Contenders(List.of("pool", "queue"), MeasuredPool.BASELINE, QUEUE);

  public static final Conventions CONVENTIONS =
      new Conventions(
          CONTENDERS,
          PoolResults::withDefaults,
          RankedRows::of,
          Advisor::on,
          // Under open-loop load the generator uses most of the CPU, so the workers' is charted.
          new Conventions.Metrics(
              "cpu", "cpu.workers", "alloc", List.of("total.", "wait."), PoolResults::lost),
          ShiftingResults::of);

  /** Their tasks were empty before they had the parameter {@code work}. */
  private static final Set<String> GAINED_WORK = Set.of("Nested", "Distinct");

  private PoolResults() {}

  private static RowKey withDefaults(RowKey key) {
    // JMH's text table drops the package, and R writes NA for a parameter that a row lacks.
    boolean ours = WorkNames.isOurs(key) || (key.threads() == 0 && !key.param("pool").isEmpty());
    return ours && GAINED_WORK.contains(key.family()) && key.param("work").matches("(NA)?")
        ? key.with("work", "0")
        : key;
  }

  /** The percentage of the submitted tasks that never ran, whether rejected or discarded. */
  static Optional<Double> lost(Run run, RowKey key) {
    Row refused =
        run.secondary(key, "rejected").or(() -> run.secondary(key, "failed")).orElse(null);
    if (refused == null) {
      return Optional.empty();
    }
    // Open-loop load counts both kinds itself.
    if (refused.unit().text().equals("%")) {
      return Optional.of(refused.score());
    }
    return run.secondary(key, "")
        .filter(ran -> ran.unit().higherIsBetter() && refused.unit().higherIsBetter())
        .map(
            ran -> {
              double lost =
                  refused.in(ran.unit()).score()
                      + run.secondary(key, "discarded")
                          .map(row -> row.in(ran.unit()).score())
                          .orElse(0.0);
              return lost == 0 ? 0 : 100 * lost / (lost + ran.score());
            });
  }
}
