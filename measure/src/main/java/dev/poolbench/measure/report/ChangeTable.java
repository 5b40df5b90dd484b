package dev.poolbench.measure.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Two runs side by side. */
public final class ChangeTable {
  /** A hundredfold slowdown needs no statistics. */
  private static final double MOST_DETECTABLE = 100;

  private static final int LEAST_ROUNDS_FOR_A_FORECAST = 6;

  private ChangeTable() {}

  /** For stored results, which do not say how long their rounds took. */
  public static final Function<RowKey, Duration> UNTIMED = row -> Duration.ZERO;

  public static String render(
      List<Change> changes, Format format, Function<RowKey, Duration> timeForARound) {
    return format.isForPeople()
        ? format.render(forPeople(changes, timeForARound)) + "\n" + format.paragraph(tally(changes))
        : format.render(forPrograms(changes, timeForARound));
  }

  /** How many rows got each verdict. */
  static String tally(List<Change> changes) {
    return changes.stream()
        .collect(groupingBy(Change::verdict, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(count -> count.getValue() + " " + count.getKey().label())
        .collect(joining(", "));
  }

  static Table forPeople(List<Change> changes, Function<RowKey, Duration> timeForARound) {
    // Short names, unless two packages share one.
    Set<String> names =
        changes.stream().map(change -> change.row().key().benchmark()).collect(toSet());
    boolean shortNames = names.stream().map(RowKey::shorten).distinct().count() == names.size();
    Function<Change, RowKey> key = change -> change.row().key();
    return Table.of(changes)
        .briefKey(key, shortNames ? RowKey::shortName : RowKey::fullName, changes.stream().map(key))
        .optional("base", change -> shown(change.base(), change))
        .optional("candidate", change -> shown(change.candidate(), change))
        .column("unit", change -> unitOf(change).text())
        .optional(
            "change",
            change -> change.ratio() == null ? "" : Figures.change(ratioOf(change).value()))
        .optional("95% interval", change -> Figures.interval(ratioOf(change), Figures::change))
        .column("verdict", change -> change.verdict().label())
        .optional("note", change -> noteOn(change, moreTime(change, timeForARound)))
        .build();
  }

  private static Duration moreTime(Change change, Function<RowKey, Duration> timeForARound) {
    return timeForARound.apply(change.row().key()).multipliedBy(change.moreRounds());
  }

  private static String noteOn(Change change, Duration moreTime) {
    Ratio ratio = change.ratio();
    if (ratio == null) {
      return change.basis();
    }
    if (ratio.isRounded() && change.verdict() == Verdict.INCONCLUSIVE) {
      return "too few digits: use JSON or a smaller unit";
    }
    if (!ratio.hasInterval()) {
      return "no usable error: plain tolerance";
    }
    if (change.verdict() != Verdict.INCONCLUSIVE) {
      return "";
    }
    String power =
        change.detectable() > MOST_DETECTABLE
            ? "too noisy"
            : "would catch " + Figures.of(100 * change.detectable()) + "% or more";
    if (change.moreRounds() > 0) {
      String inRounds = change.moreRounds() + " more rounds";
      String more = moreTime.isZero() ? inRounds : Figures.time(moreTime) + " more";
      return power + "; about " + more + " would probably settle it";
    }
    int rounds = change.row().samples().size();
    if (rounds < LEAST_ROUNDS_FOR_A_FORECAST) {
      return power + (rounds > 1 ? "; too few rounds to say how many more it needs" : "");
    }
    return power + "; more time is unlikely to settle it";
  }

  private static Unit unitOf(Change change) {
    return Figures.suited(change.row().score(), change.row().unit());
  }

  /** An identical row has had only one round, whose noise would look like a change. */
  private static String shown(@Nullable Row row, Change change) {
    return row == null || change.basis().equals(Run.IDENTICAL)
        ? ""
        : Figures.of(row.in(unitOf(change)).score());
  }

  private static Table forPrograms(List<Change> changes, Function<RowKey, Duration> timeForARound) {
    Table.Builder<Change> table =
        Table.of(changes)
            .key(change -> change.row().key())
            .column("unit", change -> change.row().unit().text())
            .column("base", change -> exact(change.base()))
            .column("candidate", change -> exact(change.candidate()))
            .ratio("ratio", ChangeTable::ratioOf)
            .column("verdict", change -> change.verdict().label())
            .column("basis", Change::basis)
            .column("detectable", Change::detectable);
    if (changes.stream()
        .anyMatch(change -> change.ratio() != null && change.ratio().sequential())) {
      table.column(
          "more_seconds",
          change ->
              moreTime(change, timeForARound).isZero()
                  ? Double.NaN
                  : Math.ceil(moreTime(change, timeForARound).toMillis() / 1e3));
    }
    return table.build();
  }

  private static Ratio ratioOf(Change change) {
    return requireNonNullElse(change.ratio(), new Ratio(Double.NaN, Double.NaN, 0));
  }

  private static double exact(@Nullable Row row) {
    return row == null ? Double.NaN : row.score();
  }
}
