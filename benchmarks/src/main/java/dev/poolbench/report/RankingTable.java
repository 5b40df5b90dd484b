package dev.poolbench.report;

import static java.util.stream.Collectors.joining;

import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import dev.poolbench.stats.Ranking;
import dev.poolbench.stats.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Contenders in order, with their costs beside their speed. */
public final class RankingTable {
  private RankingTable() {}

  public static String render(List<Ranking> rankings, Run run, Format format) {
    if (!format.isForPeople()) {
      return format.render(forPrograms(rankings));
    }
    return rankings.stream()
        .map(
            ranking ->
                format.paragraph(ranking.conditions().toString())
                    + format.render(forPeople(ranking, run)))
        .collect(joining("\n"));
  }

  private static Table forPeople(Ranking ranking, Run run) {
    List<List<Object>> rows = new ArrayList<>();
    for (Ranking.Entry entry : ranking.entries()) {
      Function<String, String> beside =
          metric ->
              run.find(entry.row().key().withMetric(metric))
                  .map(row -> Figures.of(row.score()) + " " + row.unit())
                  .orElse("");
      rows.add(
          List.of(
              entry.rank() + (entry.tied() ? " (tie)" : ""),
              entry.name(),
              Figures.of(entry.row().score()) + " " + entry.row().unit(),
              Figures.times(entry.speed().value()),
              Figures.interval(entry.speed(), Figures::times),
              beside.apply("cpu"),
              beside.apply("alloc"),
              beside.apply("rejected")));
    }
    return new Table(
            List.of(
                "rank",
                "contender",
                "score",
                "speed vs " + ranking.baseline(),
                "95% interval",
                "CPU",
                "allocated",
                "rejected"),
            rows)
        .trimmed();
  }

  private static Table forPrograms(List<Ranking> rankings) {
    List<List<Object>> rows = new ArrayList<>();
    for (Ranking ranking : rankings) {
      RowKey key = ranking.conditions();
      for (Ranking.Entry entry : ranking.entries()) {
        Ratio speed = entry.speed();
        rows.add(
            List.of(
                key.fullName(),
                key.mode(),
                key.threads(),
                key.paramText(),
                entry.rank(),
                entry.tied(),
                entry.name(),
                entry.row().score(),
                entry.row().unit().text(),
                ranking.baseline(),
                speed.value(),
                speed.hasInterval() ? speed.low() : Double.NaN,
                speed.hasInterval() ? speed.high() : Double.NaN));
      }
    }
    return new Table(
        List.of(
            "benchmark",
            "mode",
            "threads",
            "params",
            "rank",
            "tied",
            "contender",
            "score",
            "unit",
            "baseline",
            "speed",
            "speed_low",
            "speed_high"),
        rows);
  }
}
