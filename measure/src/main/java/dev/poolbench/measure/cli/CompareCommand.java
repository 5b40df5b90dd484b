package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Advice;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.EngineWarnings;
import dev.poolbench.measure.report.RankingTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Ranks the contenders in one run, or compares two runs. */
@Command(
    sortOptions = false,
    description =
        "With one result file or folder, ranks its contenders. With two, shows how each row has changed. Reads JMH's CSV, JSON and text table.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..2",
      paramLabel = "RESULTS",
      description = "A run, a base and a candidate, or a gate's folder.")
  private List<Path> inputs = List.of();

  @Mixin private final RankingOptions ranking;

  @Option(names = "--secondary", description = "Includes secondary rows, such as a profiler's.")
  private boolean secondary;

  @Option(
      names = "--advice",
      description =
          "Prints which contender to take instead of the rankings. It needs one run of"
              + " benchmarks that this jar knows. As CSV or JSON, lists the ratios that the"
              + " advice quotes.")
  private boolean advice;

  @Mixin private final ComparisonOptions comparing;
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin HelpOption help = new HelpOption();

  private final Conventions conventions;

  CompareCommand(Conventions conventions) {
    this.conventions = conventions;
    ranking = new RankingOptions(conventions.contenders());
    comparing = new ComparisonOptions(conventions);
  }

  @Override
  public Integer call() throws IOException {
    if (inputs.size() > 2) {
      throw new BadInputException(
          "compare takes at most two inputs, not also "
              + inputs.get(2)
              + "; put repeated runs in one folder");
    }
    output.check(inputs);
    inputs = ResultCommands.withGateOpened(inputs);
    if (inputs.size() == 1) {
      rank(ResultCommands.read(inputs.get(0), conventions));
    } else {
      compare();
    }
    return ExitCode.SUCCESS;
  }

  private void compare() throws IOException {
    require(!ranking.isGiven(), "--by and --baseline rank one run; for two, see --relative-to");
    require(!advice, "--advice is for one run, not two");
    Run base = ResultCommands.read(inputs.get(0), conventions);
    Run candidate = ResultCommands.read(inputs.get(1), conventions);
    List<Change> changes = comparing.compare(base, candidate, secondary);
    output.print(
        ChangeTable.render(changes, output.format, ChangeTable.UNTIMED),
        Stream.concat(
                EngineWarnings.warnings(base, candidate).stream(),
                comparing.rules().warnings(changes).stream())
            .toList(),
        List.of());
  }

  private void rank(Run run) throws IOException {
    require(
        !comparing.isGiven(),
        "tolerances and --relative-to compare two runs; for one, see --baseline");
    Contenders contenders = ranking.contendersIn(run);
    Set<Row> rows = new LinkedHashSet<>(conventions.ranked().apply(run));
    if (secondary) {
      run.rows().values().stream()
          .filter(row -> row.unit().kind() != Unit.Kind.OTHER)
          .forEach(rows::add);
    }
    List<Ranking> rankings = Ranking.of(List.copyOf(rows), contenders);
    output.print(
        advice
            ? adviceOn(run, contenders)
            : RankingTable.render(rankings, run, conventions.metrics(), output.format),
        EngineWarnings.warnings(run, rankings),
        List.of());
  }

  private String adviceOn(Run run, Contenders contenders) {
    Advice found = conventions.advice().apply(run, contenders);
    require(
        !found.isEmpty(),
        "--advice: "
            + run.name()
            + " compares no contenders that this jar knows; leave it out to see the rankings");
    return found.render(output.format);
  }
}
