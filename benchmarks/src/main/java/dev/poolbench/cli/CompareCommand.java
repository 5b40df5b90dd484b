package dev.poolbench.cli;

import dev.poolbench.report.ChangeTable;
import dev.poolbench.report.RankingTable;
import dev.poolbench.results.BadInputException;
import dev.poolbench.results.Row;
import dev.poolbench.results.Run;
import dev.poolbench.results.Unit;
import dev.poolbench.stats.Contenders;
import dev.poolbench.stats.Headlines;
import dev.poolbench.stats.Ranking;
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
        "With one result file or folder, ranks its contenders. With two, shows how each row has changed. Reads any JMH CSV or JSON.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..2",
      paramLabel = "RESULTS",
      description = "A run, or a base and a candidate.")
  private List<Path> inputs = List.of();

  @Mixin private RankingOptions ranking = new RankingOptions();

  @Option(names = "--secondary", description = "Includes secondary rows, such as a profiler's.")
  private boolean secondary;

  @Mixin private Judging judging = new Judging();
  @Mixin private Printing printing = new Printing();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    printing.check(inputs);
    printing.print(inputs.size() == 1 ? rank(Run.read(inputs.get(0))) : compare());
    return Main.SUCCESS;
  }

  private String compare() throws IOException {
    if (ranking.isGiven()) {
      throw new BadInputException("--by and --baseline rank one run; for two, see --relative-to");
    }
    return ChangeTable.render(
        judging.compare(Run.read(inputs.get(0)), Run.read(inputs.get(1)), secondary),
        printing.format);
  }

  private String rank(Run run) {
    if (judging.isGiven()) {
      throw new BadInputException(
          "tolerances and --relative-to compare two runs; for one, see --baseline");
    }
    Contenders contenders = ranking.contendersIn(run);
    Set<Row> rows = new LinkedHashSet<>(Headlines.rankable(run));
    if (secondary) {
      run.rows().values().stream()
          .filter(row -> row.unit().kind() != Unit.Kind.OTHER)
          .forEach(rows::add);
    }
    return RankingTable.render(
        Ranking.of(List.copyOf(rows), contenders, ranking.baselineIn(run)), run, printing.format);
  }
}
