package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.RowKey;
import java.util.NavigableMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.options.TimeValue;

/** What JMH's immutable parameters lack. */
public final class JmhParams {
  private JmhParams() {}

  public static RowKey rowOf(BenchmarkParams params) {
    NavigableMap<String, String> values = RowKey.newParams();
    params.getParamsKeys().forEach(name -> values.put(name, params.getParam(name)));
    return new RowKey(
        params.getBenchmark(), "", params.getMode().shortLabel(), params.getThreads(), values);
  }

  public static BenchmarkParams withForks(BenchmarkParams p, int forks) {
    return copy(p, forks, p.getWarmup(), p.getMeasurement(), p.getTimeout());
  }

  /** With the iterations of the timing, in place of the slices that they were cut into. */
  public static BenchmarkParams uncut(BenchmarkParams cut, IterationSettings timing) {
    return copy(
        cut,
        cut.getForks(),
        uncut(cut.getWarmup(), timing.warmup()),
        uncut(cut.getMeasurement(), timing.measurement()),
        TimeValue.seconds(timing.timeout().toSeconds()));
  }

  private static IterationParams uncut(IterationParams cut, IterationSettings.Iterations whole) {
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
