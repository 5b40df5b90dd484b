package dev.poolbench.measure.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.measure.io.RunFolder;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Forks the benchmarks on this JVM's class path, and gathers one JMH result per cell and mode. */
public final class ThisJar implements Launcher {
  private static final String NO_UNIT = "---";

  private final JmhArguments arguments;
  private final RunFolder folder;
  private final PrintStream jmhLog;

  @GuardedBy("this")
  private final Map<Cell, Map<Mode, List<BenchmarkResult>>> finished = new LinkedHashMap<>();

  /** Results are listed in the order of these cells. */
  public ThisJar(List<Cell> cells, JmhArguments arguments, RunFolder folder, PrintStream jmhLog) {
    this.arguments = arguments;
    this.folder = folder;
    this.jmhLog = jmhLog;
    cells.forEach(cell -> finished.put(cell, new EnumMap<>(Mode.class)));
  }

  public static Path path() {
    return Path.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]);
  }

  @Override
  public Map<Cell, String> fork(Cell cell, int round) {
    Options options = arguments.forOneFork(cell.key(), round == 0);
    VerboseMode verbosity = options.verbosity().orElse(VerboseMode.NORMAL);
    try {
      add(
          cell,
          new Runner(options, OutputFormatFactory.createFormatInstance(jmhLog, verbosity)).run());
      return Map.of();
    } catch (RunnerException e) {
      if (!(e.getCause() instanceof BenchmarkException failure)) {
        // A bad profiler, or another JMH holding the lock: no other cell would fare better.
        throw new BadInputException(requireNonNullElse(e.getCause(), e).getMessage() + "");
      }
      Throwable[] thrown = failure.getSuppressed();
      return Map.of(cell, String.valueOf(thrown.length > 0 ? thrown[0] : failure));
    }
  }

  private synchronized void add(Cell cell, Collection<RunResult> results) {
    for (RunResult result : results) {
      requireNonNull(finished.get(cell))
          .computeIfAbsent(result.getParams().getMode(), mode -> new ArrayList<>())
          .addAll(result.getBenchmarkResults());
    }
  }

  @Override
  public synchronized void save(Set<Cell> failed) throws IOException {
    finished.keySet().removeAll(failed);
    folder.save(results());
  }

  @Override
  public Path folder() {
    return folder.path();
  }

  /** A list, because JMH's own comparator takes cells from separate runs for equal. */
  public synchronized List<RunResult> results() {
    return finished.values().stream()
        .flatMap(byMode -> byMode.values().stream())
        .map(
            forks ->
                new RunResult(
                    withForks(forks.get(0).getParams(), forks.size()), List.copyOf(forks)))
        .toList();
  }

  /** JMH's own table, then what the profilers found that is not a number, over all forks. */
  public void printDetails(PrintStream out) {
    ResultFormatFactory.getInstance(ResultFormatType.TEXT, out).writeOut(results());
    for (RunResult result : results()) {
      BenchmarkParams cell = result.getParams();
      String params =
          cell.getParamsKeys().stream()
              .map(name -> " " + name + "=" + cell.getParam(name))
              .collect(joining());
      for (Result<?> row : result.getSecondaryResults().values()) {
        if (row.getScoreUnit().equals(NO_UNIT) || Double.isNaN(row.getScore())) {
          out.printf(
              "%n%s:%s %s threads=%d%s%n%s%n",
              cell.getBenchmark(),
              row.getLabel(),
              cell.getMode().shortLabel(),
              cell.getThreads(),
              params,
              row.extendedInfo());
        }
      }
    }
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
