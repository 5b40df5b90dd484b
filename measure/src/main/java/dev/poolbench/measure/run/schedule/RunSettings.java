package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.RowKey;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a plan is measured.
 *
 * @param budget without one, every row gets all the plan's rounds
 * @param roundsAtOnce how many rounds of a row may be alive together in slices, if memory allows
 * @param timeLimit in place of a budget: whole rounds for as long as they fit
 * @param conditionsOf what a row shares with those that it is compared with
 * @param whyForks what the benchmarks' author knows against slicing a row
 */
public record RunSettings(
    MeasurementEngine engine,
    @Nullable Budget budget,
    int roundsAtOnce,
    @Nullable TimeLimit timeLimit,
    UnaryOperator<RowKey> conditionsOf,
    Function<RowKey, Optional<String>> whyForks) {
  /** More would only spread each JVM's turns further apart, and decide later. */
  private static final int ROUNDS_AT_ONCE_FOR_JARS = 2;

  /** For benchmarks of which nothing is known. */
  public static RunSettings forJars(
      MeasurementEngine engine, @Nullable Budget budget, UnaryOperator<RowKey> conditionsOf) {
    return new RunSettings(
        engine, budget, ROUNDS_AT_ONCE_FOR_JARS, null, conditionsOf, row -> Optional.empty());
  }

  boolean takesTurns() {
    return engine != MeasurementEngine.FORKS;
  }
}
