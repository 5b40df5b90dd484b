package dev.poolbench.measure.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Explanation;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Everything on the HTML page, which needs no network. The template escapes all of it. */
public record Report(
    String title,
    String engines,
    List<String> warnings,
    Advice advice,
    List<String> findings,
    Optional<Table> changes,
    List<Explanation> explanations,
    List<ReportSection> sections,
    List<BarChart> speed,
    List<LatencyChart> latency,
    List<BarChart> cpu,
    List<Table> environments) {
  /** A page with more would be of no use to anyone. */
  private static final int MOST_RANKINGS = 200;

  private static final int MOST_CHANGES = 1000;

  /** The charts show the run. A run before it adds a table of what has changed. */
  public static Report of(
      Run run,
      Contenders contenders,
      Conventions conventions,
      @Nullable Run before,
      ToleranceRules tolerances) {
    List<Row> rows = conventions.ranked().apply(run);
    List<Ranking> all = Ranking.of(rows, contenders);
    List<Ranking> rankings = all.stream().limit(MOST_RANKINGS).toList();
    Advice advice = conventions.advice().apply(run, contenders);
    List<String> findings =
        new ArrayList<>(advice.sentences().isEmpty() ? RankingSummary.of(all) : List.of());
    Optional<Table> changes = Optional.empty();

    if (before != null) {
      List<Change> compared = Comparison.of(before, run, tolerances.forScores(), null);
      findings.add(
          0,
          "Against %s, with a tolerance of %s%%: %s."
              .formatted(
                  before.name(),
                  Figures.of(100 * tolerances.usual()),
                  ChangeTable.tally(compared)));
      changes =
          Optional.of(
              ChangeTable.forPeople(
                  compared.stream()
                      .sorted(Comparator.comparing(Change::verdict))
                      .limit(MOST_CHANGES)
                      .toList(),
                  ChangeTable.UNTIMED));
    }
    if (findings.isEmpty() && advice.isEmpty()) {
      findings.add("No two contenders were measured under the same conditions.");
    }

    if (all.size() > rankings.size() || (before != null && run.primary().size() > MOST_CHANGES)) {
      findings.add(
          "This page shows only the first %d charts and %d changes; the compare command lists everything."
              .formatted(MOST_RANKINGS, MOST_CHANGES));
    }
    List<ReportSection> sections = new ArrayList<>(conventions.sections().apply(run));
    List<Ranking> lone = rankings.stream().filter(it -> !it.hasRivals()).toList();
    if (before == null && !lone.isEmpty()) {
      sections.add(
          new ReportSection(
              RankingTable.LONE_ROWS,
              "Nothing else was measured under the same conditions as these.",
              RankingTable.ofLoneRows(lone, run, conventions.metrics()),
              List.of()));
    }
    return new Report(
        run.name(),
        EngineWarnings.used(run),
        before == null ? EngineWarnings.warnings(run, all) : EngineWarnings.warnings(before, run),
        advice,
        findings,
        changes,
        List.of(),
        sections,
        rankings.stream()
            .filter(ranking -> ranking.conditions().isPrimary() && ranking.hasRivals())
            .map(ranking -> BarChart.of(ranking, Report::speedOf))
            .toList(),
        rankings.stream()
            .flatMap(ranking -> LatencyChart.of(ranking, run, conventions.metrics()).stream())
            .toList(),
        cpuCharts(run, contenders, conventions.metrics()),
        Stream.concat(Stream.ofNullable(before), Stream.of(run))
            .flatMap(Report::environmentsOf)
            .toList());
  }

  /** This page, with why a gate's slower rows are slower. */
  public Report explaining(List<Explanation> why) {
    return new Report(
        title,
        engines,
        warnings,
        advice,
        findings,
        changes,
        why,
        sections,
        speed,
        latency,
        cpu,
        environments);
  }

  /** A relative path as a link. */
  public static String linkTo(Path file) {
    return StreamSupport.stream(file.spliterator(), false)
        .map(part -> URLEncoder.encode(part.toString(), UTF_8).replace("+", "%20"))
        .collect(joining("/"));
  }

  private static String speedOf(Ranking.Entry entry) {
    return Figures.times(entry.speed().value());
  }

  private static List<BarChart> cpuCharts(
      Run run, Contenders contenders, Conventions.Metrics metrics) {
    List<Row> rows =
        run.primary().stream()
            .flatMap(
                row ->
                    run
                        .secondary(row.key(), metrics.netCpu())
                        .or(() -> run.secondary(row.key(), metrics.cpu()))
                        .stream())
            .toList();
    Function<Ranking.Entry, String> bytes =
        entry ->
            run.secondary(entry.row().key(), metrics.allocation())
                .map(row -> Figures.of(row.score()) + " B")
                .orElse("");
    return Ranking.of(rows, contenders).stream()
        .filter(Ranking::hasRivals)
        .limit(MOST_RANKINGS)
        .map(ranking -> BarChart.of(ranking, bytes))
        .toList();
  }

  private static Stream<Table> environmentsOf(Run run) {
    List<Map<String, String>> environments =
        run.environments().isEmpty()
            ? List.of(Map.of("environment", "not recorded"))
            : run.environments().stream().map(Environment::facts).toList();
    return environments.stream()
        .map(
            facts ->
                new Table(
                    List.of("results", run.name()),
                    facts.entrySet().stream()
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
    return render("report.jte", this);
  }

  /** Fills one of the precompiled templates, which escape all text. */
  public static String render(String template, Object model) {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render(template, model, page);
    return page.toString();
  }
}
