package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "PARAM",
      description =
          "One run: the parameters that tell contenders apart, or 'benchmark'. Default: pool,queue if there are such, or else benchmark.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description = "One run: the contender that ratios refer to. Default: jdk, or else the best.")
  private @Nullable String baseline;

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
    if (!by.isEmpty() || baseline != null) {
      throw new BadInputException("--by and --baseline rank one run; for two, see --relative-to");
    }
    return ChangeTable.render(
        judging.compare(Run.read(inputs.get(0)), Run.read(inputs.get(1)), secondary),
        printing.format);
  }

  private String rank(Run run) {
    if (judging.reference() != null) {
      throw new BadInputException("--relative-to compares two runs; for one, see --baseline");
    }
    Contenders contenders = Contenders.in(run, by);
    Set<Row> rows = new LinkedHashSet<>(Headlines.rankable(run));
    if (secondary) {
      run.rows().values().stream()
          .filter(row -> row.unit().kind() != Unit.Kind.OTHER)
          .forEach(rows::add);
    }
    if (baseline != null && !Ranking.anyAnswersTo(List.copyOf(rows), contenders, baseline)) {
      throw new BadInputException(
          "--baseline: %s has no contender '%s'; it has %s"
              .formatted(
                  run.name(),
                  baseline,
                  rows.stream()
                      .map(row -> contenders.nameOf(row.key()))
                      .distinct()
                      .collect(joining(", "))));
    }
    return RankingTable.render(
        Ranking.of(
            List.copyOf(rows), contenders, requireNonNullElse(baseline, Ranking.USUAL_BASELINE)),
        run,
        printing.format);
  }
}
