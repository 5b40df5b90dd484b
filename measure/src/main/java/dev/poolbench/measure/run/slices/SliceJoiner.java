package dev.poolbench.measure.run.slices;

import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.run.launch.IterationSettings;
import dev.poolbench.measure.run.launch.JmhJsonReader;
import dev.poolbench.measure.run.launch.JmhParams;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.SampleTimeResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Joins slices back into the iterations that were cut. JMH takes iterations as independent, so with
 * one for each slice its error would be far too small.
 *
 * <p>An iteration's score is all its operations over all its time. A plain mean would hide a long
 * pause from a rate, since it lands in a single slice, and would magnify a short one in a time per
 * operation.
 */
final class SliceJoiner {
  private final List<IterationResult> slices;
  private final double[] operations;
  private final double[] times;

  private SliceJoiner(List<IterationResult> slices, boolean scoreIsRate) {
    this.slices = slices;
    operations = slices.stream().mapToDouble(it -> it.getMetadata().getMeasuredOps()).toArray();
    times = new double[operations.length];
    for (int i = 0; i < times.length; i++) {
      double score = slices.get(i).getPrimaryResult().getScore();
      times[i] = scoreIsRate ? operations[i] / score : operations[i] * score;
    }
  }

  static BenchmarkResult join(BenchmarkResult fork, IterationSettings timing) {
    BenchmarkParams whole = JmhParams.uncut(fork.getParams(), timing);
    List<IterationResult> slices = List.copyOf(fork.getIterationResults());
    int inEach = timing.turnsInEach(timing.measurement());
    List<IterationResult> iterations = new ArrayList<>();
    for (int start = 0; start < slices.size(); start += inEach) {
      List<IterationResult> part = slices.subList(start, Math.min(start + inEach, slices.size()));
      iterations.add(new SliceJoiner(part, whole.getMode() == Mode.Throughput).iteration(whole));
    }
    return new BenchmarkResult(whole, iterations, fork.getMetadata());
  }

  private IterationResult iteration(BenchmarkParams params) {
    BenchmarkResult sum = new BenchmarkResult(params, slices);
    IterationResult iteration =
        new IterationResult(
            params,
            params.getMeasurement(),
            new IterationResultMetaData(
                slices.stream().mapToLong(slice -> slice.getMetadata().getAllOps()).sum(),
                (long) DoubleStream.of(operations).sum()));
    Result<?> primary = sum.getPrimaryResult();
    iteration.addResult(
        isWeighted(primary)
            ? JmhJsonReader.primaryScore(
                primary.getLabel(),
                weightedMean(primary, slice -> slice.getPrimaryResult().getScore()),
                params)
            : primary);
    for (Result<?> row : sum.getSecondaryResults().values()) {
      // JMH derives some again, such as the percentiles of sample mode.
      if (!row.getRole().isDerivative() && !row.getLabel().equals(TurnHook.OPERATIONS)) {
        iteration.addResult(isWeighted(row) ? weighted(row) : row);
      }
    }
    return iteration;
  }

  /** Counts and histograms add up by themselves. */
  private static boolean isWeighted(Result<?> row) {
    Unit unit = Unit.parse(row.getScoreUnit());
    return !(row instanceof SampleTimeResult)
        && (unit.higherIsBetter() || unit.text().endsWith("/op"));
  }

  private Result<?> weighted(Result<?> row) {
    double score =
        weightedMean(
            row,
            slice -> {
              // As in JMH, a slice that omits a row counts as 0.
              Result<?> part = slice.getSecondaryResults().get(row.getLabel());
              return part == null ? 0 : part.getScore();
            });
    return new ScalarResult(row.getLabel(), score, row.getScoreUnit(), AggregationPolicy.AVG);
  }

  private double weightedMean(Result<?> row, ToDoubleFunction<IterationResult> value) {
    double[] weights = Unit.parse(row.getScoreUnit()).higherIsBetter() ? times : operations;
    return IntStream.range(0, weights.length)
            .mapToDouble(i -> weights[i] * value.applyAsDouble(slices.get(i)))
            .sum()
        / DoubleStream.of(weights).sum();
  }
}
