package dev.poolbench.measure.run.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.io.Percentile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** Keeps the histograms behind the percentiles, in HdrHistogram's log format. */
final class HistogramLogs {
  private static final String LABEL_SUFFIX = ".max";

  private HistogramLogs() {}

  /** One file for each row that has histograms, with one interval for each, all forks merged. */
  static void write(List<RunResult> results, Path folder) throws IOException {
    Set<String> names = new HashSet<>();
    for (RunResult result : results) {
      List<Histogram> histograms = new ArrayList<>();
      for (Result<?> row : result.getSecondaryResults().values()) {
        if (row instanceof Percentile percentile && row.getLabel().endsWith(LABEL_SUFFIX)) {
          percentile.histogram().setTag(row.getLabel().replace(LABEL_SUFFIX, ""));
          histograms.add(percentile.histogram());
        }
      }
      if (!histograms.isEmpty()) {
        String name = nameOf(result.getParams());
        for (int copy = 2; !names.add(name); copy++) {
          name = nameOf(result.getParams()) + "-" + copy;
        }
        OutputFile.replace(
            Files.createDirectories(folder).resolve(name + ".hlog"), textOf(histograms));
      }
    }
  }

  private static String nameOf(BenchmarkParams row) {
    String mode = row.getMode() == Mode.Throughput ? "" : ",mode=" + row.getMode().shortLabel();
    return row.getParamsKeys().stream()
        .map(name -> name + "=" + row.getParam(name).replaceAll("[^\\w.-]", "_"))
        .collect(joining(",", "", mode));
  }

  private static String textOf(List<Histogram> histograms) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    HistogramLogWriter log = new HistogramLogWriter(new PrintStream(text, true, UTF_8));
    log.outputLogFormatVersion();
    log.outputComment("Values are nanoseconds.");
    log.outputLegend();
    histograms.forEach(histogram -> log.outputIntervalHistogram(0, 0, histogram));
    return text.toString(UTF_8);
  }
}
