package dev.poolbench.measure.run.store;

import dev.poolbench.measure.io.EnvironmentFile;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.io.OutputFolder;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.JmhParams;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.Options;

/** The folder of a run of this jar, and the result file that JMH's flags may ask for. */
public final class SuiteFolder extends ResultStore {
  private static final String NO_UNIT = "---";

  private final List<RowKey> order;
  private final Map<Path, ResultFormatType> resultFiles;

  private SuiteFolder(
      Path folder, List<RowKey> order, Map<Path, ResultFormatType> files, Environment environment) {
    super(folder, environment);
    this.order = order;
    resultFiles = files;
    resultFiles.put(folder.resolve("results.csv"), ResultFormatType.CSV);
    resultFiles.put(json(), ResultFormatType.JSON);
  }

  /**
   * Fails now, rather than after the run, if a file cannot be written.
   *
   * @param order the rows as they are to be listed, with their modes left open
   */
  public static SuiteFolder create(
      @Nullable Path chosen, List<RowKey> order, Options options, Environment environment)
      throws IOException {
    Map<Path, ResultFormatType> files = new LinkedHashMap<>();
    if (options.getResult().hasValue() || options.getResultFormat().hasValue()) {
      ResultFormatType format = options.getResultFormat().orElse(Defaults.RESULT_FORMAT);
      String name = Defaults.RESULT_FILE_PREFIX + "." + format.name().toLowerCase(Locale.ROOT);
      files.put(OutputFile.checked(Path.of(options.getResult().orElse(name))), format);
    }
    return new SuiteFolder(OutputFolder.create(chosen), order, files, environment);
  }

  public Path json() {
    return folder().resolve("results.json");
  }

  /**
   * The rows that have not failed, each as if one JMH run had made its forks. A list, because JMH's
   * own comparator takes rows from separate runs for equal.
   */
  public synchronized List<RunResult> results() {
    Side side = Side.thisJar();
    Map<RowKey, Map<Mode, List<BenchmarkResult>>> rows = new LinkedHashMap<>();
    order.forEach(row -> rows.put(row, new EnumMap<>(Mode.class)));
    for (ForkResult fork : forksOf(side)) {
      for (BenchmarkResult result : fork.results()) {
        RowKey row = fork.asked().pattern().withMode(result.getParams().getMode().shortLabel());
        if (!hasFailed(side, row)) {
          rows.computeIfAbsent(row.withMode(""), any -> new EnumMap<>(Mode.class))
              .computeIfAbsent(result.getParams().getMode(), any -> new ArrayList<>())
              .add(result);
        }
      }
    }
    return rows.values().stream()
        .flatMap(byMode -> byMode.values().stream())
        .map(SuiteFolder::joinForks)
        .toList();
  }

  private static RunResult joinForks(List<BenchmarkResult> forks) {
    BenchmarkParams one = forks.get(0).getParams();
    return new RunResult(JmhParams.withForks(one, one.getForks() * forks.size()), forks);
  }

  @Override
  public synchronized void save() throws IOException {
    List<RunResult> results = results();
    for (Map.Entry<Path, ResultFormatType> file : resultFiles.entrySet()) {
      write(results, file.getValue(), file.getKey());
    }
    HistogramLogs.write(results, folder().resolve("histograms"));
    if (!results.isEmpty()) {
      // The forks' JVM, which -jvm can make another than this one.
      BenchmarkParams fork = results.get(0).getParams();
      EnvironmentFile.write(
          environment()
              .with(Environment.JVM, fork.getVmName() + " " + fork.getVmVersion())
              .with("jvmFlags", String.join(" ", fork.getJvmArgs())),
          folder());
    }
  }

  /** JMH's own table, then what the profilers found that is not a number, over all forks. */
  public void printDetails(PrintStream out) {
    ResultFormatFactory.getInstance(ResultFormatType.TEXT, out).writeOut(results());
    for (RunResult result : results()) {
      RowKey row = JmhParams.rowOf(result.getParams());
      for (Result<?> found : result.getSecondaryResults().values()) {
        if (found.getScoreUnit().equals(NO_UNIT) || Double.isNaN(found.getScore())) {
          out.printf(
              "%n%s:%s %s %s%n%s%n",
              row.benchmark(),
              found.getLabel(),
              row.mode(),
              row.conditions(),
              found.extendedInfo());
        }
      }
    }
  }
}
