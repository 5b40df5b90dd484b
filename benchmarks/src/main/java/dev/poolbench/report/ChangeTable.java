package dev.poolbench.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.stats.Change;
import dev.poolbench.stats.Ratio;
import dev.poolbench.stats.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Two runs side by side. */
public final class ChangeTable {
  private ChangeTable() {}

  public static String render(List<Change> changes, Format format) {
    return format.isForPeople()
        ? format.render(forPeople(changes)) + "\n" + format.paragraph(tally(changes))
        : format.render(forPrograms(changes));
  }

  /** How many rows got each verdict. */
  public static String tally(List<Change> changes) {
    return changes.stream()
        .collect(groupingBy(Change::verdict, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(count -> count.getValue() + " " + count.getKey().label())
        .collect(joining(", "));
  }

  static Table forPeople(List<Change> changes) {
    boolean severalModes =
        changes.stream().map(change -> change.row().key().mode()).distinct().count() > 1;
    // Short names, unless two packages share one.
    Set<String> names =
        changes.stream().map(change -> change.row().key().benchmark()).collect(toSet());
    boolean shortNames = names.stream().map(RowKey::shorten).distinct().count() == names.size();
    List<List<Object>> rows = new ArrayList<>();
    for (Change change : changes) {
      RowKey key = change.row().key();
      Ratio ratio = change.ratio();
      rows.add(
          List.of(
              shortNames ? key.shortName() : key.fullName(),
              severalModes ? key.mode() : "",
              key.conditions(),
              rounded(change.base()),
              rounded(change.candidate()),
              change.row().unit().text(),
              ratio == null ? "" : Figures.change(ratio.value()),
              ratio == null ? "" : Figures.interval(ratio, Figures::change),
              change.verdict().label(),
              noteOn(change)));
    }
    return new Table(
            List.of(
                "benchmark",
                "mode",
                "params",
                "base",
                "candidate",
                "unit",
                "change",
                "95% interval",
                "verdict",
                "note"),
            rows)
        .trimmed();
  }

  private static String noteOn(Change change) {
    Ratio ratio = change.ratio();
    if (ratio == null) {
      return change.basis();
    }
    if (!ratio.hasInterval()) {
      return "no usable error: plain tolerance";
    }
    return change.verdict() == Verdict.INCONCLUSIVE
        ? "could show " + Figures.of(100 * change.detectable()) + "% or more"
        : "";
  }

  private static String rounded(@Nullable Row row) {
    return row == null ? "" : Figures.of(row.score());
  }

  private static Table forPrograms(List<Change> changes) {
    List<List<Object>> rows = new ArrayList<>();
    for (Change change : changes) {
      RowKey key = change.row().key();
      Ratio ratio = requireNonNullElse(change.ratio(), new Ratio(Double.NaN, Double.NaN, 0));
      rows.add(
          List.of(
              key.fullName(),
              key.mode(),
              key.threads(),
              key.paramText(),
              change.row().unit().text(),
              exact(change.base()),
              exact(change.candidate()),
              ratio.value(),
              ratio.hasInterval() ? ratio.low() : Double.NaN,
              ratio.hasInterval() ? ratio.high() : Double.NaN,
              change.verdict().label(),
              change.basis(),
              change.detectable()));
    }
    return new Table(
        List.of(
            "benchmark",
            "mode",
            "threads",
            "params",
            "unit",
            "base",
            "candidate",
            "ratio",
            "ratio_low",
            "ratio_high",
            "verdict",
            "basis",
            "detectable"),
        rows);
  }

  private static double exact(@Nullable Row row) {
    return row == null ? Double.NaN : row.score();
  }
}
