package dev.poolbench.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.poolbench.measure.io.Percentile;
import dev.poolbench.sizer.load.ErlangC;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.testkit.UsersClassPath;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Reports what each task cost beside every score, so that spinning cannot buy a win unseen, and the
 * findings of open-loop load and {@link Shifting}. A profiler, because JMH's counters can only be
 * summed.
 */
public final class SecondaryRows implements InternalProfiler {
  private static final Map<String, Double> PERCENTILES =
      Map.of("p50", 50.0, "p90", 90.0, "p99", 99.0, "p99.9", 99.9, "max", 100.0);

  /**
   * One window of open-loop load.
   *
   * @param erlangWorkers above 0 if the mean wait that theory expects is to be reported too
   * @param lostLabel the name of the row for the share that never completed
   */
  record Load(LoadResult outcome, long workerCpuNanos, int erlangWorkers, String lostLabel) {}

  /** JMH gives a benchmark no other way to reach a profiler. */
  private static final AtomicReference<@Nullable Load> REPORTED = new AtomicReference<>();

  private static final AtomicReference<List<ScalarResult>> READY_MADE =
      new AtomicReference<>(List.of());

  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final GCProfiler gc = new GCProfiler("");
  private final ClassLoader ownContext = Thread.currentThread().getContextClassLoader();
  private long cpuBefore;

  public SecondaryRows() throws ProfilerException {}

  static void report(Load window) {
    REPORTED.set(window);
  }

  static void report(List<ScalarResult> rows) {
    READY_MADE.set(rows);
  }

  @Override
  public String getDescription() {
    return "CPU time and allocation per task, and open-loop latency";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    // JMH starts its threads from this one, so they and a pool's workers inherit the class loader.
    List<String> contenders =
        Stream.of("pool", "queue").map(benchmark::getParam).filter(Objects::nonNull).toList();
    Thread.currentThread().setContextClassLoader(UsersClassPath.contextFor(contenders));
    gc.beforeIteration(benchmark, iteration);
    cpuBefore = system.getProcessCpuTime();
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    long cpuNanos = system.getProcessCpuTime() - cpuBefore;
    Thread.currentThread().setContextClassLoader(ownContext);
    Load load = REPORTED.getAndSet(null);
    long operations = result.getMetadata().getAllOps();
    double tasks = Math.max(1, load == null ? operations : load.outcome().total().getTotalCount());
    List<Result<?>> rows = new ArrayList<>(READY_MADE.getAndSet(List.of()));
    rows.add(mean("cpu", cpuNanos / tasks, "ns/op"));
    for (Result<?> found : gc.afterIteration(benchmark, iteration, result)) {
      if (found.getLabel().equals("gc.alloc.rate.norm")) {
        rows.add(mean("alloc", found.getScore() * operations / tasks, "B/op"));
      }
    }
    if (load != null) {
      rows.add(mean("cpu.workers", load.workerCpuNanos() / tasks, "ns/op"));
      addLatency(load.outcome(), load.lostLabel(), rows);
      if (load.erlangWorkers() > 0) {
        LoadResult outcome = load.outcome();
        rows.add(
            mean(
                "wait.erlangC",
                ErlangC.meanWait(
                    load.erlangWorkers(),
                    outcome.due() / outcome.seconds() / 1e6,
                    outcome.service().getMean() / 1e3),
                "us"));
      }
    }
    return rows;
  }

  private static void addLatency(LoadResult outcome, String lostLabel, List<Result<?>> rows) {
    Map.of(
            "wait",
            outcome.queueWait(),
            "total",
            outcome.total(),
            "service",
            outcome.service(),
            "lag",
            outcome.lag())
        .forEach(
            (time, nanos) ->
                PERCENTILES.forEach(
                    (name, percent) ->
                        rows.add(new Percentile(time + "." + name, nanos, percent))));
    rows.add(mean("wait.mean", outcome.queueWait().getMean() / 1e3, "us"));
    rows.add(mean("achieved", outcome.sentInTime() / outcome.seconds(), "ops/s"));
    Map.of(
            lostLabel,
            outcome.refused(),
            "callerRan",
            outcome.callerRan(),
            "unfinished",
            outcome.unfinished())
        .forEach(
            (fate, count) -> rows.add(mean(fate, 100.0 * count / Math.max(1, outcome.due()), "%")));
  }

  private static ScalarResult mean(String label, double value, String unit) {
    return new ScalarResult(label, value, unit, AggregationPolicy.AVG);
  }
}
