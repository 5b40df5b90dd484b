package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.results.BenchmarkResult;

/**
 * What one JVM gave for the rows that it was asked to run.
 *
 * @param results one for each row, as JMH gives them
 * @param failures the cause for each part that failed, which may still have a partial result
 */
public record ForkResult(
    Selection asked, int round, List<BenchmarkResult> results, Map<Selection, String> failures) {
  static ForkResult of(Selection asked, int round, List<BenchmarkResult> results) {
    return new ForkResult(asked, round, results, Map.of());
  }

  public static ForkResult failed(Selection asked, int round, String cause) {
    return new ForkResult(asked, round, List.of(), Map.of(asked, cause));
  }

  public Optional<String> firstCause() {
    return failures.values().stream().findFirst();
  }

  public ForkResult map(UnaryOperator<BenchmarkResult> edit) {
    return new ForkResult(asked, round, results.stream().map(edit).toList(), failures);
  }
}
