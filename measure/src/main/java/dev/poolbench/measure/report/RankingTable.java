package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Contenders in order, with their costs beside their speed. */
public final class RankingTable {
  static final String LONE_ROWS = "Rows without a rival";

  private RankingTable() {}

  public static String render(
      List<Ranking> rankings, Run run, Conventions.Metrics metrics, Format format) {
    if (!format.isForPeople()) {
      return format.render(forPrograms(rankings));
    }
    List<String> tables = new ArrayList<>();
    for (Ranking ranking : rankings.stream().filter(Ranking::hasRivals).toList()) {
      tables.add(
          format.paragraph(ranking.conditions() + ranking.modeAmong(rankings))
              + format.render(forPeople(ranking, run, metrics)));
    }
    List<Ranking> lone = rankings.stream().filter(it -> !it.hasRivals()).toList();
    if (!lone.isEmpty()) {
      tables.add(format.paragraph(LONE_ROWS) + format.render(ofLoneRows(lone, run, metrics)));
    }
    return String.join("\n", tables);
  }

  static Table ofLoneRows(List<Ranking> lone, Run run, Conventions.Metrics metrics) {
    List<Ranking.Entry> entries = lone.stream().map(it -> it.entries().get(0)).toList();
    Function<Ranking.Entry, RowKey> key = entry -> entry.row().key();
    return withCosts(
        Table.of(entries)
            .briefKey(key, RowKey::shortName, entries.stream().map(key))
            .column("score", entry -> Figures.score(entry.row())),
        run,
        metrics);
  }

  private static Table forPeople(Ranking ranking, Run run, Conventions.Metrics metrics) {
    return withCosts(
        Table.of(ranking.entries())
            .column("rank", entry -> entry.rank() + (entry.tied() ? " (tie)" : ""))
            .column("contender", Ranking.Entry::name)
            .column("score", entry -> Figures.score(entry.row()))
            .column("speed vs " + ranking.baseline(), entry -> Figures.times(entry.speed().value()))
            .optional("95% interval", entry -> Figures.interval(entry.speed(), Figures::times)),
        run,
        metrics);
  }

  private static Table withCosts(
      Table.Builder<Ranking.Entry> table, Run run, Conventions.Metrics metrics) {
    return table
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
