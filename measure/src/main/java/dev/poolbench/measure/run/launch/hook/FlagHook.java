package dev.poolbench.measure.run.launch.hook;

import java.io.File;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;

/** A profiler that runs inside a fork, and needs flags on that fork's command line. */
public interface FlagHook extends InternalProfiler, ExternalProfiler {
  @Override
  default Collection<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
    return List.of();
  }

  @Override
  default void beforeTrial(BenchmarkParams benchmark) {}

  @Override
  default List<Result<?>> afterTrial(BenchmarkResult result, long pid, File out, File err) {
    return List.of();
  }

  @Override
  default boolean allowPrintOut() {
    return true;
  }

  @Override
  default boolean allowPrintErr() {
    return true;
  }
}
