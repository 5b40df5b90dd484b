package dev.poolbench.measure.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.io.ExplanationFiles;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Explanation;
import dev.poolbench.measure.model.RowMatcher;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes the HTML page. */
@Command(
    sortOptions = false,
    description =
        "Draws results as one offline HTML page. A gate's folder, or two runs that share rows, are shown as before and after; any other inputs are merged as shards or repeated runs.")
final class ReportCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "RESULTS", description = "Result files or folders.")
  private List<Path> inputs = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Default: ${DEFAULT-VALUE}.")
  private Path page = Path.of("report.html");

  @Mixin private ToleranceOption tolerance = new ToleranceOption();
  @Mixin private final RankingOptions ranking;
  @Mixin HelpOption help = new HelpOption();

  private final Conventions conventions;

  ReportCommand(Conventions conventions) {
    this.conventions = conventions;
    ranking = new RankingOptions(conventions.contenders());
  }

  @Override
  public Integer call() throws IOException {
    OutputFile.checkedAgainst(page, inputs);
    inputs = ResultCommands.withGateOpened(inputs);
    List<Run> runs = new ArrayList<>();
    for (Path input : inputs) {
      runs.add(ResultCommands.read(input, conventions));
    }
    boolean beforeAndAfter =
        runs.size() == 2 && shareRows(RowMatcher.aligned(runs.get(0), runs.get(1)));
    if (tolerance.isGiven() && !beforeAndAfter) {
      throw new BadInputException("--tolerance needs two runs that share rows");
    }
    Run shown =
        beforeAndAfter
            ? runs.get(1)
            : Run.merge(runs.stream().map(Run::name).collect(joining(", ")), runs);
    Report report =
        Report.of(
                shown,
                ranking.contendersIn(shown),
                conventions,
                beforeAndAfter ? runs.get(0) : null,
                tolerance.rules())
            .explaining(explanations());
    OutputFile.replace(page, report.html());
    System.err.println("Wrote " + page);
    return ExitCode.SUCCESS;
  }

  /** Those of the gate whose two sides are the inputs, with paths that lead on from the page. */
  private List<Explanation> explanations() throws IOException {
    List<Path> sides = inputs.stream().map(it -> it.toAbsolutePath().normalize()).toList();
    Path gate = sides.get(0).getParent();
    if (gate == null || !sides.equals(ResultCommands.sidesOf(gate))) {
      return List.of();
    }
    Path folder = requireNonNull(page.toAbsolutePath().normalize().getParent());
    return new ExplanationFiles(gate)
        .read().stream()
            .map(
                it ->
                    new Explanation(
                        it.heading(), it.sentences(), it.flameGraph().map(folder::relativize)))
            .toList();
  }

  private static boolean shareRows(List<Run> two) {
    return !Collections.disjoint(two.get(0).rows().keySet(), two.get(1).rows().keySet());
  }
}
