package dev.poolbench.measure.engine;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.poolbench.measure.engine.Timing.Iterations;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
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
    iteration.addResult(sum.getPrimaryResult());
    for (Result<?> row : sum.getSecondaryResults().values()) {
      // JMH derives these again, such as the percentiles of sample mode.
      if (!row.getRole().isDerivative()) {
        iteration.addResult(row);
      }
    }
    return iteration;
  }

  private static IterationParams uncut(IterationParams cut, Iterations whole) {
    long micros = whole.time().toNanos() / 1000;
    return new IterationParams(
        cut.getType(),
        whole.count(),
        micros % 1000 == 0
            ? TimeValue.milliseconds(micros / 1000)
            : new TimeValue(micros, MICROSECONDS),
        cut.getBatchSize());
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
