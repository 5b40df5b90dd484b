package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The findings in a history. */
public record TrendTable(Trend trend) {
  private static final int SHORT_COMMIT = 12;

  public String render(Format format) {
    if (!format.isForPeople()) {
      return format.render(forPrograms());
    }
    return trend.findings().isEmpty() ? "" : format.render(forPeople()) + "\n";
  }

  /** What happened to all rows, and the outcome. */
  public List<String> notes() {
    List<History.StoredRun> runs = trend.history().runs();
    List<String> notes = new ArrayList<>();
    trend
        .events()
        .forEach((run, what) -> notes.add("At " + runs.get(run).name() + ", " + what + "."));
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
                  case 1 -> "1 slowdown stands";
                  default -> failures.size() + " slowdowns stand";
                }));
    if (!failures.isEmpty()) {
      RowKey first = failures.get(0).key();
      notes.add(
          "To accept one, give --accept a file with a line such as: "
              + latest
              + (first.equals(Finding.ALL_ROWS) ? "" : " " + first));
    }
    return notes;
  }

  public Table forPeople() {

    return Table.of(trend.findings())
        .briefKey(Finding::key, RowKey::shortName, trend.history().rows().stream().map(Series::key))
        .column("kind", it -> label(it.shift().kind()))
        .column("run", it -> runOf(it).name())
        .optional("commit", it -> abbreviated(runOf(it).commit()))
        .optional(
            "before",
            it ->
                Double.isNaN(it.shift().before())
                    ? ""
                    : Figures.of(it.shift().before() * it.unit().scale() / unitOf(it).scale()))
        .column("unit", it -> unitOf(it).text())
        .column("change", it -> Figures.change(it.shift().ratio().value()))
        .optional("95% interval", it -> Figures.interval(it.shift().ratio(), Figures::change))
        .column("verdict", it -> it.verdict().label())
        .column("status", it -> label(it.status()))
        .build();
  }

  private static Unit unitOf(Finding finding) {
    return Figures.suited(finding.shift().before(), finding.unit());
  }

  private Table forPrograms() {
    return Table.of(trend.findings())
        .key(Finding::key)
        .column("kind", it -> label(it.shift().kind()))
        .column("run", it -> runOf(it).name())
        .column("commit", it -> runOf(it).commit())
        .column("unit", it -> it.unit().text())
        .column("before", it -> it.shift().before())
        .ratio("ratio", it -> it.shift().ratio())
        .column("verdict", it -> it.verdict().label())
        .column("status", it -> label(it.status()))
        .build();
  }

  private History.StoredRun runOf(Finding finding) {
    return trend.history().runs().get(finding.shift().run());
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
