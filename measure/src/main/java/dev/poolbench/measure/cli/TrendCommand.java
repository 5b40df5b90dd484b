package dev.poolbench.measure.cli;

import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.trend.AcceptedSlowdowns;
import dev.poolbench.measure.trend.Finding;
import dev.poolbench.measure.trend.History;
import dev.poolbench.measure.trend.HistoryFiles;
import dev.poolbench.measure.trend.Trend;
import dev.poolbench.measure.trend.TrendPage;
import dev.poolbench.measure.trend.TrendTable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finds the runs in which stored results changed. */
@Command(
    sortOptions = false,
    description =
        "Finds steps and slow creep in a series of stored runs. With -o trend.html, draws each row's history and prints the table too.",
    footer =
        "%nExit codes: 0 success, 1 a slowdown or a missing row has not been accepted, 2 bad usage, or the newest run cannot be read.")
final class TrendCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FOLDER",
      description =
          "A folder with a result file or folder for each run, or github-action-benchmark's data.js.")
  private Path folder = Path.of("");

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      converter = PercentageConverter.class,
      description = "The largest step or creep that is ignored. Default: 5%%.")
  private double tolerance = 0.05;

  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description =
          "A file of accepted slowdowns. Each line names a run, and accepts everything up"
              + " to that run. Further words narrow the line to some rows.")
  private @Nullable Path acceptFile;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  private final Conventions conventions;

  TrendCommand(Conventions conventions) {
    this.conventions = conventions;
  }

  @Override
  public Integer call() throws IOException {
    output.check(acceptFile == null ? List.of(folder) : List.of(folder, acceptFile));
    String accepted = acceptFile == null ? "" : textOf(acceptFile);
    History history = HistoryFiles.read(folder, conventions.withDefaults());
    Trend trend =
        new Trend(
            history,
            tolerance,
            AcceptedSlowdowns.parse(String.valueOf(acceptFile), accepted, history));
    Optional<Path> page = output.takePage();
    if (page.isPresent()) {
      OutputFile.replace(page.get(), new TrendPage(trend).html());
    }
    TrendTable table = new TrendTable(trend);
    output.print(table.render(output.format), trend.warnings(), table.notes());
    return trend.findings().stream().anyMatch(Finding::fails) ? ExitCode.FINDING : ExitCode.SUCCESS;
  }

  /** Unlike a result file, this one may be empty. */
  private static String textOf(Path file) throws IOException {
    try (Reader reader = TextFile.open(file, /* mostMegabytes= */ 1)) {
      return IOUtils.toString(reader);
    }
  }
}
