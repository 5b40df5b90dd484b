package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.RowKey;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a plan is measured.
 *
 * @param budget without one, every cell gets all the plan's rounds
 * @param jvmsForACell how many may be alive at once in slices, if memory allows
 * @param conditionsOf what a row shares with those that it is compared with
 * @param whyForks what the benchmarks' author knows against slicing a row
 */
public record Design(
    Engine engine,
    @Nullable Budget budget,
    int jvmsForACell,
    UnaryOperator<RowKey> conditionsOf,
    Function<RowKey, Optional<String>> whyForks) {
  /** More would only spread each JVM's turns further apart, and decide later. */
  private static final int JVMS_FOR_A_SIDE = 2;

  /** For benchmarks of which nothing is known. */
  public static Design forJars(
      Engine engine, @Nullable Budget budget, UnaryOperator<RowKey> conditionsOf) {
    return new Design(engine, budget, JVMS_FOR_A_SIDE, conditionsOf, row -> Optional.empty());
  }

  boolean goesRowByRow() {
    return engine == Engine.SLICES || budget != null;
  }
}
