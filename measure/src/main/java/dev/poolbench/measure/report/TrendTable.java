package dev.poolbench.measure.report;

import dev.poolbench.measure.model.History;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.stats.Finding;
import dev.poolbench.measure.stats.Trend;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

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
    List<History.Entry> runs = trend.history().runs();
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

  Table forPeople() {
    boolean severalModes =
        trend.history().rows().stream().map(row -> row.key().mode()).distinct().count() > 1;
    Function<Finding, RowKey> key = Finding::key;
    return Table.of(trend.findings())
        .column("benchmark", key.andThen(RowKey::shortName))
        .optional("mode", key.andThen(it -> severalModes ? it.mode() : ""))
        .optional("params", key.andThen(RowKey::conditions))
        .column("kind", it -> label(it.shift().kind()))
        .column("run", it -> runOf(it).name())
        .optional("commit", it -> abbreviated(runOf(it).commit()))
        .optional(
            "before",
            it -> Double.isNaN(it.shift().before()) ? "" : Figures.of(it.shift().before()))
        .column("unit", it -> it.unit().text())
        .column("change", it -> Figures.change(it.shift().ratio().value()))
        .optional("95% interval", it -> Figures.interval(it.shift().ratio(), Figures::change))
        .column("verdict", it -> it.verdict().label())
        .column("status", it -> label(it.status()))
        .build();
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

  private History.Entry runOf(Finding finding) {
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
