package dev.poolbench.measure.trend;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The findings in a history. */
public record TrendTable(Trend trend) {
  /** Of each finding, a console shows so many rows. */
  public static final int MOST_ROWS = 5;

  private static final int SHORT_COMMIT = 12;
  private static final int LONGEST_SUBJECT = 72;

  public String render(Format format) {
    if (!format.isForPeople()) {
      return format.render(forPrograms());
    }
    StringBuilder text = new StringBuilder();
    for (Finding finding : trend.findings()) {
      text.append(format.paragraph(headingOf(finding)));
      sentencesOn(finding).forEach(sentence -> text.append(format.paragraph(sentence)));
      runOf(finding).link().ifPresent(url -> text.append(format.link(url)));
      text.append(format.render(rowsOf(finding, MOST_ROWS)));
      int more = finding.changes().size() - MOST_ROWS;
      if (more > 0) {
        text.append(format == Format.MARKDOWN ? "\n" : "")
            .append(format.paragraph("And " + more + " more, which --format csv lists."));
      }
      text.append('\n');
    }
    return text.toString();
  }

  public History.StoredRun runOf(Finding finding) {
    return trend.history().runs().get(finding.run());
  }

  /** As in "At night-21: 3 slower, 1 faster; 2 fail." */
  public String headingOf(Finding finding) {
    Map<Verdict, Long> counts =
        finding.changes().stream()
            .collect(groupingBy(RowChange::verdict, TreeMap::new, counting()));
    long failing = finding.changes().stream().filter(RowChange::fails).count();
    return "At %s: %s; %s."
        .formatted(
            runOf(finding).name(),
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().label())
                .collect(joining(", ")),
            failing == 0 ? "none fails" : failing + (failing == 1 ? " fails" : " fail"));
  }

  /** The commit, and what happened to all rows there. */
  public List<String> sentencesOn(Finding finding) {
    History.StoredRun run = runOf(finding);
    List<String> sentences = new ArrayList<>();
    if (!run.commit().isEmpty() || !run.subject().isEmpty()) {
      String subject = run.subject().replaceFirst("(?s)^(.{" + LONGEST_SUBJECT + "}).+", "$1...");
      sentences.add(
          ("Commit " + abbreviated(run.commit())).strip()
              + (subject.isEmpty() ? "" : ": " + subject));
    }
    Optional.ofNullable(trend.events().get(finding.run()))
        .ifPresent(event -> sentences.add(eventAt(finding.run(), event)));
    return sentences;
  }

  private String eventAt(int run, String what) {
    return "At " + trend.history().runs().get(run).name() + ", " + what + ".";
  }

  /** The first so many. The name comes last, so that a long one cannot hide the verdict. */
  public Table rowsOf(Finding finding, int most) {
    return Table.of(finding.changes().stream().limit(most).toList())
        .column("verdict", it -> it.verdict().label())
        .column("status", it -> label(it.status()))
        .optional(
            "change",
            it -> Double.isFinite(it.size()) ? Figures.change(it.shift().ratio().value()) : "")
        .optional("95% interval", it -> Figures.interval(it.shift().ratio(), Figures::change))
        .optional(
            "before",
            it ->
                Double.isNaN(it.shift().before())
                    ? ""
                    : Figures.amount(it.shift().before(), it.unit()))
        .column("kind", it -> label(it.shift().kind()))
        .optional("run", it -> it.shift().run() == finding.run() ? "" : runOf(it).name())
        .briefKey(
            RowChange::key,
            RowKey::shortName,
            finding.changes().stream()
                .map(RowChange::key)
                .filter(key -> !key.equals(RowChange.ALL_ROWS)))
        .build();
  }

  /** What happened to all rows where no finding says so, and the outcome. */
  public List<String> notes() {
    List<History.StoredRun> runs = trend.history().runs();
    Map<Integer, String> events = new TreeMap<>(trend.events());
    trend.findings().forEach(finding -> events.remove(finding.run()));
    List<String> notes = new ArrayList<>();
    events.forEach((run, what) -> notes.add(eventAt(run, what)));
    List<Finding> failures = trend.findings().stream().filter(Finding::fails).toList();
    String latest = runs.get(runs.size() - 1).name();
    notes.add(
        "%s in %s, from %s to %s: %s."
            .formatted(
                counted(trend.history().rows().size(), "row"),
                counted(runs.size(), "run"),
                runs.get(0).name(),
                latest,
                switch (failures.size()) {
                  case 0 -> "no slowdown stands";
                  case 1 -> "1 finding fails";
                  default -> failures.size() + " findings fail";
                }));
    if (!failures.isEmpty()) {
      RowKey first = failures.get(0).changes().get(0).key();
      notes.add(
          "To accept a row, give --accept a file with a line such as: "
              + latest
              + (first.equals(RowChange.ALL_ROWS) ? "" : " " + first));
    }
    return notes;
  }

  private Table forPrograms() {
    Map<RowChange, Integer> numbers = new HashMap<>();
    for (int i = 0; i < trend.findings().size(); i++) {
      for (RowChange change : trend.findings().get(i).changes()) {
        numbers.put(change, i + 1);
      }
    }
    return Table.of(trend.findings().stream().flatMap(it -> it.changes().stream()).toList())
        .key(RowChange::key)
        .column("kind", it -> label(it.shift().kind()))
        .column("run", it -> runOf(it).name())
        .column("commit", it -> runOf(it).commit())
        .column("unit", it -> it.unit().text())
        .column("before", it -> it.shift().before())
        .ratio("ratio", it -> it.shift().ratio())
        .column("verdict", it -> it.verdict().label())
        .column("status", it -> label(it.status()))
        .column("finding", it -> numbers.getOrDefault(it, 0))
        .column("message", it -> runOf(it).subject())
        .column("url", it -> runOf(it).link().orElse(""))
        .build();
  }

  private History.StoredRun runOf(RowChange change) {
    return trend.history().runs().get(change.shift().run());
  }

  private static String counted(int count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }

  private static String abbreviated(String commit) {
    return commit.matches("\\p{XDigit}{40,}") ? commit.substring(0, SHORT_COMMIT) : commit;
  }

  private static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
