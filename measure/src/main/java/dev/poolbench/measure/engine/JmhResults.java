package dev.poolbench.measure.engine;

import dev.poolbench.measure.engine.Timing.Iterations;
import dev.poolbench.measure.engine.hook.TurnHook;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.AverageTimeResult;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.SampleTimeResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.results.ThroughputResult;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.options.TimeValue;

/** Puts JMH's results together as if one JMH run had made them. */
final class JmhResults {
  private JmhResults() {}

  static RunResult joinForks(List<BenchmarkResult> forks) {
    BenchmarkParams one = forks.get(0).getParams();
    return new RunResult(
        copy(
            one,
            one.getForks() * forks.size(),
            one.getWarmup(),
            one.getMeasurement(),
            one.getTimeout()),
        forks);
  }

  /**
   * Back into the iterations that were cut. JMH takes iterations as independent, so with a slice
   * for each, the error in its CSV would be far too small.
   */
  static BenchmarkResult joinSlices(BenchmarkResult fork, Timing timing) {
    BenchmarkParams cut = fork.getParams();
    BenchmarkParams whole =
        copy(
            cut,
            cut.getForks(),
            uncut(cut.getWarmup(), timing.warmup()),
            uncut(cut.getMeasurement(), timing.measurement()),
            TimeValue.seconds(timing.timeout().toSeconds()));
    List<IterationResult> slices = List.copyOf(fork.getIterationResults());
    int inEach = timing.measurement().slicesInEach();
    List<IterationResult> iterations = new ArrayList<>();
    for (int start = 0; start < slices.size(); start += inEach) {
      iterations.add(joined(whole, slices.subList(start, start + inEach)));
    }
    return new BenchmarkResult(whole, iterations, fork.getMetadata());
  }

  private static IterationResult joined(BenchmarkParams params, List<IterationResult> slices) {
    BenchmarkResult sum = new BenchmarkResult(params, slices);
    IterationResult iteration =
        new IterationResult(
            params,
            params.getMeasurement(),
            new IterationResultMetaData(
                slices.stream().mapToLong(slice -> slice.getMetadata().getAllOps()).sum(),
                slices.stream().mapToLong(slice -> slice.getMetadata().getMeasuredOps()).sum()));
    Map<String, Result<?>> rows = new TreeMap<>();
    // JMH derives the others again, such as the percentiles of sample mode.
    sum.getSecondaryResults().values().stream()
        .filter(row -> !row.getRole().isDerivative() && !row.getLabel().equals(TurnHook.OPERATIONS))
        .forEach(row -> rows.put(row.getLabel(), row));
    Result<?> weighed = weigh(slices, sum.getPrimaryResult(), rows);
    // Its histograms add up by themselves.
    iteration.addResult(params.getMode() == Mode.SampleTime ? sum.getPrimaryResult() : weighed);
    rows.values().forEach(iteration::addResult);
    return iteration;
  }

  /** Returns the primary result, and replaces the secondary ones. */
  private static Result<?> weigh(
      List<IterationResult> slices, Result<?> primary, Map<String, Result<?>> secondary) {
    Unit unit = Unit.parse(primary.getScoreUnit());
    double[] scores = valuesOf(slices, slice -> slice.getPrimaryResult().getScore());
    SliceWeights weights =
        new SliceWeights(
            valuesOf(slices, slice -> (double) slice.getMetadata().getMeasuredOps()), scores, unit);
    secondary.replaceAll(
        (label, row) -> {
          Unit its = Unit.parse(row.getScoreUnit());
          if (!SliceWeights.suit(its) || row instanceof SampleTimeResult) {
            return row;
          }
          double[] values = valuesOf(slices, slice -> scoreOf(label, slice));
          double score = weights.join(values, its, 0, values.length);
          return new ScalarResult(label, score, row.getScoreUnit(), AggregationPolicy.AVG);
        });
    double score = weights.join(scores, unit, 0, scores.length);
    TimeUnit time = slices.get(0).getBenchmarkParams().getTimeUnit();
    return unit.higherIsBetter()
        ? new ThroughputResult(primary.getRole(), primary.getLabel(), score, time.toNanos(1), time)
        : new AverageTimeResult(
            primary.getRole(), primary.getLabel(), 1 / score, time.toNanos(1), time);
  }

  /** As in JMH, a slice that omits a row counts as 0. */
  private static double scoreOf(String label, IterationResult slice) {
    Result<?> row = slice.getSecondaryResults().get(label);
    return row == null ? 0 : row.getScore();
  }

  private static double[] valuesOf(
      List<IterationResult> slices, ToDoubleFunction<IterationResult> value) {
    return slices.stream().mapToDouble(value).toArray();
  }

  private static IterationParams uncut(IterationParams cut, Iterations whole) {
    return new IterationParams(cut.getType(), whole.count(), whole.asJmhTime(), cut.getBatchSize());
  }

  private static BenchmarkParams copy(
      BenchmarkParams p,
      int forks,
      IterationParams warmup,
      IterationParams measurement,
      TimeValue timeout) {
    WorkloadParams workload = new WorkloadParams();
    p.getParamsKeys().forEach(name -> workload.put(name, p.getParam(name), 0));
    return new BenchmarkParams(
        p.getBenchmark(),
        p.generatedBenchmark(),
        p.shouldSynchIterations(),
        p.getThreads(),
        p.getThreadGroups(),
        p.getThreadGroupLabels(),
        forks,
        p.getWarmupForks(),
        warmup,
        measurement,
        p.getMode(),
        workload,
        p.getTimeUnit(),
        p.getOpsPerInvocation(),
        p.getJvm(),
        p.getJvmArgs(),
        p.getJdkVersion(),
        p.getVmName(),
        p.getVmVersion(),
        p.getJmhVersion(),
        timeout);
  }
}
