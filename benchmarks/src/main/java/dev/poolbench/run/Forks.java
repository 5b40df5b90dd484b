package dev.poolbench.run;

import static java.util.Objects.requireNonNull;

import dev.poolbench.bench.Cell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.WorkloadParams;

/** The forks that have finished, gathered into one JMH result per cell and mode. */
final class Forks {
  private final Map<Cell, Map<Mode, List<BenchmarkResult>>> byCell = new LinkedHashMap<>();

  /** Results are listed in the order of these cells. */
  Forks(List<Cell> cells) {
    cells.forEach(cell -> byCell.put(cell, new EnumMap<>(Mode.class)));
  }

  synchronized void add(Cell cell, Collection<RunResult> results) {
    for (RunResult result : results) {
      requireNonNull(byCell.get(cell))
          .computeIfAbsent(result.getParams().getMode(), mode -> new ArrayList<>())
          .addAll(result.getBenchmarkResults());
    }
  }

  /** Forgets a failed cell, since the forks that happened to pass are no fair sample of it. */
  synchronized void drop(Cell cell) {
    byCell.remove(cell);
  }

  /** A list, because JMH's own comparator takes cells from separate runs for equal. */
  synchronized List<RunResult> merged() {
    return byCell.values().stream()
        .flatMap(byMode -> byMode.values().stream())
        .map(
            forks ->
                new RunResult(
                    withForks(forks.get(0).getParams(), forks.size()), List.copyOf(forks)))
        .toList();
  }

  private static BenchmarkParams withForks(BenchmarkParams p, int forks) {
    WorkloadParams workload = new WorkloadParams();
    p.getParamsKeys().forEach(name -> workload.put(name, p.getParam(name), 0));
    return new BenchmarkParams(
        p.getBenchmark(),
        p.generatedBenchmark(),
        p.shouldSynchIterations(),
        p.getThreads(),
        p.getThreadGroups(),
        p.getThreadGroupLabels(),
        p.getForks() * forks,
        p.getWarmupForks(),
        p.getWarmup(),
        p.getMeasurement(),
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
        p.getTimeout());
  }
}
