package dev.poolbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.results.Row;
import dev.poolbench.results.Run;
import dev.poolbench.stats.Change;
import dev.poolbench.stats.Comparison;
import dev.poolbench.stats.Contenders;
import dev.poolbench.stats.Headlines;
import dev.poolbench.stats.Ranking;
import dev.poolbench.stats.Tolerances;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Everything on the HTML page, which needs no network. The template escapes all of it. */
public record Report(
    String title,
    List<String> findings,
    Optional<Table> changes,
    List<BarChart> speed,
    List<LatencyChart> latency,
    List<Matrix> byQueue,
    List<Matrix> byPolicy,
    List<BarChart> cpu,
    List<Table> environments) {
  /** A page with more would be of no use to anyone. */
  private static final int MOST_RANKINGS = 200;

  private static final int MOST_CHANGES = 1000;

  /** The charts show the run. A run before it adds a table of what has changed. */
  public static Report of(
      Run run, Contenders contenders, String baseline, @Nullable Run before, double tolerance) {
    List<Row> rows = Headlines.rankable(run);
    List<Ranking> all = Ranking.of(rows, contenders, baseline);
    List<Ranking> rankings = all.stream().limit(MOST_RANKINGS).toList();
    List<String> findings = new ArrayList<>(Findings.of(all));
    Optional<Table> changes = Optional.empty();
    if (before != null) {
      List<Change> compared = Comparison.of(before, run, Tolerances.of(tolerance), null);
      findings.add(
          0,
          "Against %s, with a tolerance of %s%%: %s."
              .formatted(before.name(), Figures.of(100 * tolerance), ChangeTable.tally(compared)));
      changes =
          Optional.of(
              ChangeTable.forPeople(
                  compared.stream()
                      .sorted(Comparator.comparing(Change::verdict))
                      .limit(MOST_CHANGES)
                      .toList()));
    }
    if (findings.isEmpty()) {
      findings.add("No two contenders were measured under the same conditions.");
    }
    if (all.size() > rankings.size() || (before != null && run.primary().size() > MOST_CHANGES)) {
      findings.add(
          "This page shows only the first %d charts and %d changes; the compare command lists everything."
              .formatted(MOST_RANKINGS, MOST_CHANGES));
    }
    return new Report(
        run.name(),
        findings,
        changes,
        rankings.stream()
            .filter(ranking -> ranking.conditions().isPrimary())
            .map(ranking -> BarChart.of(ranking, Report::speedOf))
            .toList(),
        rankings.stream().flatMap(ranking -> LatencyChart.of(ranking, run).stream()).toList(),
        Matrix.of(rows, new Contenders(List.of("pool")), "queue").stream()
            .limit(MOST_RANKINGS)
            .toList(),
        Matrix.of(rows, new Contenders(List.of("pool", "queue")), "policy").stream()
            .limit(MOST_RANKINGS)
            .toList(),
        cpuCharts(run, contenders, baseline),
        Stream.concat(Stream.ofNullable(before), Stream.of(run))
            .flatMap(Report::environmentsOf)
            .toList());
  }

  private static String speedOf(Ranking.Entry entry) {
    return Figures.times(entry.speed().value());
  }

  private static List<BarChart> cpuCharts(Run run, Contenders contenders, String baseline) {
    // Under open-loop load the whole process is mostly the generator.
    List<Row> rows =
        run.primary().stream()
            .flatMap(
                row ->
                    run
                        .find(row.key().withMetric("cpu.workers"))
                        .or(() -> run.find(row.key().withMetric("cpu")))
                        .stream())
            .toList();
    return Ranking.of(rows, contenders, baseline).stream()
        .limit(MOST_RANKINGS)
        .map(
            ranking ->
                BarChart.of(
                    ranking,
                    entry ->
                        run.find(entry.row().key().withMetric("alloc"))
                            .map(row -> Figures.of(row.score()) + " B")
                            .orElse("")))
        .toList();
  }

  private static Stream<Table> environmentsOf(Run run) {
    List<String> columns = List.of("results", run.name());
    if (run.environments().isEmpty()) {
      return Stream.of(new Table(columns, List.of(List.of("environment", "not recorded"))));
    }
    return run.environments().stream()
        .map(
            environment ->
                new Table(
                    columns,
                    environment.facts().entrySet().stream()
                        .map(fact -> List.<Object>of(fact.getKey(), fact.getValue()))
                        .toList()));
  }

  /** A style sheet or script that ships in the jar, to be written into the page. */
  public static String resource(String path) {
    try {
      return IOUtils.resourceToString(path, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String html() {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("report.jte", this, page);
    return page.toString();
  }
}
