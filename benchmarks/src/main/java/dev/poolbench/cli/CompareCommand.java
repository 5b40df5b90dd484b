package dev.poolbench.cli;

import static dev.poolbench.advice.PoolResults.LAYOUT;

import dev.poolbench.measure.cli.ExitCode;
import dev.poolbench.measure.cli.HelpOption;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Engines;
import dev.poolbench.measure.report.RankingTable;
import dev.poolbench.measure.stats.Change;
import dev.poolbench.measure.stats.Contenders;
import dev.poolbench.measure.stats.Ranking;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Ranks the contenders in one run, or compares two runs. */
@Command(
    name = "java -jar benchmarks.jar compare",
    sortOptions = false,
    description =
        "With one result file or folder, ranks its contenders. With two, shows how each row has changed. Reads JMH's CSV, JSON and text table.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..2",
      paramLabel = "RESULTS",
      description = "A run, or a base and a candidate.")
  private List<Path> inputs = List.of();

  @Mixin private RankingOptions ranking = new RankingOptions();

  @Option(names = "--secondary", description = "Includes secondary rows, such as a profiler's.")
  private boolean secondary;

  @Mixin private ComparisonOptions comparing = new ComparisonOptions();
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    if (inputs.size() > 2) {
      throw new BadInputException(
          "compare takes at most two inputs, not also "
              + inputs.get(2)
              + "; put repeated runs in one folder");
    }
    output.check(inputs);
    if (inputs.size() == 1) {
      rank(Inputs.read(inputs.get(0)));
    } else {
      compare();
    }
    return ExitCode.SUCCESS;
  }

  private void compare() throws IOException {
    if (ranking.isGiven()) {
      throw new BadInputException("--by and --baseline rank one run; for two, see --relative-to");
    }
    Run base = Inputs.read(inputs.get(0));
    Run candidate = Inputs.read(inputs.get(1));
    List<Change> changes = comparing.compare(base, candidate, secondary);
    output.print(
        ChangeTable.render(changes, output.format, ChangeTable.UNTIMED),
        Engines.warnings(base, candidate),
        List.of());
  }

  private void rank(Run run) throws IOException {
    if (comparing.isGiven()) {
      throw new BadInputException(
          "tolerances and --relative-to compare two runs; for one, see --baseline");
    }
    Contenders contenders = ranking.contendersIn(run);
    Set<Row> rows = new LinkedHashSet<>(LAYOUT.ranked().apply(run));
    if (secondary) {
      run.rows().values().stream()
          .filter(row -> row.unit().kind() != Unit.Kind.OTHER)
          .forEach(rows::add);
    }
    List<Ranking> rankings = Ranking.of(List.copyOf(rows), contenders);
    output.print(
        RankingTable.render(rankings, run, LAYOUT.metrics(), output.format),
        Engines.warnings(run, rankings),
        List.of());
  }
}
