package dev.poolbench.measure.report;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Contenders in order, with their costs beside their speed. */
public final class RankingTable {
  private RankingTable() {}

  public static String render(
      List<Ranking> rankings, Run run, Conventions.Metrics metrics, Format format) {
    if (!format.isForPeople()) {
      return format.render(forPrograms(rankings));
    }
    return rankings.stream()
        .map(
            ranking ->
                format.paragraph(ranking.conditions() + ranking.modeAmong(rankings))
                    + format.render(forPeople(ranking, run, metrics)))
        .collect(joining("\n"));
  }

  private static Table forPeople(Ranking ranking, Run run, Conventions.Metrics metrics) {
    return Table.of(ranking.entries())
        .column("rank", entry -> entry.rank() + (entry.tied() ? " (tie)" : ""))
        .column("contender", Ranking.Entry::name)
        .column("score", entry -> Figures.score(entry.row()))
        .column("speed vs " + ranking.baseline(), entry -> Figures.times(entry.speed().value()))
        .optional("95% interval", entry -> Figures.interval(entry.speed(), Figures::times))
        .optional("CPU", beside(run, metrics.cpu()))
        .optional("allocated", beside(run, metrics.allocation()))
        .optional(
            "lost",
            entry -> metrics.lost().apply(run, entry.row().key()).map(Figures::percent).orElse(""))
        .build();
  }

  private static Function<Ranking.Entry, Object> beside(Run run, String metric) {
    return entry -> run.secondary(entry.row().key(), metric).map(Figures::score).orElse("");
  }

  private static Table forPrograms(List<Ranking> rankings) {
    record RankedEntry(Ranking ranking, Ranking.Entry entry) {}
    List<RankedEntry> lines = new ArrayList<>();
    rankings.forEach(all -> all.entries().forEach(entry -> lines.add(new RankedEntry(all, entry))));
    return Table.of(lines)
        .key(line -> line.ranking().conditions())
        .column("rank", line -> line.entry().rank())
        .column("tied", line -> line.entry().tied())
        .column("contender", line -> line.entry().name())
        .column("score", line -> line.entry().row().score())
        .column("unit", line -> line.entry().row().unit().text())
        .column("baseline", line -> line.ranking().baseline())
        .ratio("speed", line -> line.entry().speed())
        .build();
  }
}
