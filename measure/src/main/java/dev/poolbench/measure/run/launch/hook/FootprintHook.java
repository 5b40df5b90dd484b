package dev.poolbench.measure.run.launch.hook;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Writes down what a fork depends on: its settings, its class path and each class that it loads.
 */
public final class FootprintHook implements FlagHook {
  /** The JVM's own log, which goes on until it exits. A line is {@code NAME source: PLACE}. */
  public static final String CLASSES = "classes";

  public static final String CLASS_PATH = "class-path";
  public static final String SETTINGS = "settings";

  private final Path folder;
  private boolean written;

  public FootprintHook(String folder) {
    this.folder = Path.of(folder);
  }

  @Override
  public String getDescription() {
    return "Notes the classes that a fork loads";
  }

  @Override
  public Collection<String> addJVMOptions(BenchmarkParams benchmark) {
    return List.of(loggingFlag());
  }

  private String loggingFlag() {
    return "-Xlog:class+load=info:file=\"" + folder.resolve(CLASSES) + "\":none:filecount=0";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    if (written) {
      return;
    }
    written = true;
    try {
      Files.writeString(folder.resolve(CLASS_PATH), System.getProperty("java.class.path"));
      Files.write(folder.resolve(SETTINGS), settingsOf(benchmark));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> settingsOf(BenchmarkParams benchmark) {
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    // JMH's hints are in a temporary file. They are compared in the jar instead.
    flags.removeIf(
        flag -> flag.startsWith("-XX:CompileCommandFile=") || flag.equals(loggingFlag()));
    return List.of(
        "benchmark: " + benchmark.generatedBenchmark(),
        "parameters: " + benchmark.getParamsKeys().stream().map(benchmark::getParam).toList(),
        "JVM: " + benchmark.getJvm(),
        "JVM flags: " + benchmark.getJvmArgs() + flags,
        "threads: "
            + benchmark.getThreads()
            + Arrays.toString(benchmark.getThreadGroups())
            + benchmark.shouldSynchIterations(),
        "operations per invocation: " + benchmark.getOpsPerInvocation(),
        "warm-up: " + textOf(benchmark.getWarmup()),
        "measurement: " + textOf(benchmark.getMeasurement()));
  }

  private static String textOf(IterationParams iterations) {
    return iterations.getCount() + " " + iterations.getTime() + " " + iterations.getBatchSize();
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return List.of();
  }
}
