package dev.poolbench.measure.trend;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.trend.RowChange.Status;
import dev.poolbench.measure.trend.SharedShifts.Member;
import dev.poolbench.measure.trend.SharedShifts.SharedShift;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What changed over a history: in single rows, and in all of them at once. */
public final class Trend {
  private static final Unit SPEED = new Unit("speed", Unit.Kind.RATE, 1);
  private static final Unit TIME = new Unit("time", Unit.Kind.TIME, 1);

  private final History history;
  private final Tolerance tolerance;
  private final AcceptedSlowdowns accepted;
  private final SharedShifts shared;
  private final Map<RowKey, List<Shift>> shifts = new HashMap<>();
  private final Map<Integer, String> events;
  private final List<String> warnings = new ArrayList<>();
  private final List<RowChange> changes = new ArrayList<>();
  private final List<Finding> findings;

  /** The tolerance is the share by which a score may change unremarked. */
  public Trend(History history, double tolerance, AcceptedSlowdowns accepted) {
    this.history = history;
    this.tolerance = new Tolerance(tolerance);
    this.accepted = accepted;
    List<RowShifts> rows =
        history.rows().stream()
            .filter(row -> row.points().size() >= LevelFit.FEWEST_RUNS)
            .map(row -> new RowShifts(row, this.tolerance))
            .toList();
    EnvironmentChanges environments = EnvironmentChanges.of(history);
    events = new TreeMap<>(environments.changes());
    shared = new SharedShifts(rows, environments.changes().keySet(), this.tolerance);
    shared.groups.forEach(this::judge);
    for (RowShifts row : rows) {
      shifts.put(row.series.key(), row.all());
      row.all().stream()
          .map(shift -> new Member(row, shift))
          .filter(member -> !shared.grouped.contains(member))
          .forEach(member -> add(member, statusOf(member, member.shift().run())));
    }
    history.rows().stream()
        .filter(row -> row.hasVanished(history.runs().size()))
        .forEach(this::addEnd);
    changes.sort(comparingInt(change -> change.shift().run()));
    findings = Finding.among(changes);
    warnings.addAll(history.warnings());
    warnings.addAll(accepted.warnings());
    warnings.addAll(environments.warnings());
    if (rows.size() < history.rows().size()) {
      warnings.add(
          "Warning: %d of %d rows are in fewer than %d runs, too few to judge."
              .formatted(
                  history.rows().size() - rows.size(),
                  history.rows().size(),
                  LevelFit.FEWEST_RUNS));
    }
  }

  public History history() {
    return history;
  }

  /** Oldest first. Rows that moved together have one change for all. */
  List<RowChange> changes() {
    return changes;
  }

  /** The same changes by their runs. Those that fail come first. */
  public List<Finding> findings() {
    return findings;
  }

  /** One row's shifts, including those that it shares with other rows. */
  List<Shift> shiftsIn(Series row) {
    return shifts.getOrDefault(row.key(), List.of());
  }

  /** What happened to all rows, in words, by the run. */
  Map<Integer, String> events() {
    return events;
  }

  public List<String> warnings() {
    return warnings;
  }

  private void add(Member member, Status status) {
    changes.add(
        new RowChange(
            member.row().series.key(), member.row().series.unit(), member.shift(), status));
  }

  private void addEnd(Series row) {
    int run = row.last().run() + 1;
    changes.add(
        new RowChange(
            row.key(),
            row.unit(),
            new Shift(
                Shift.Shape.END,
                run,
                run,
                row.last().score(),
                new Ratio(Double.NaN, Double.NaN, 0)),
            run <= accepted.upTo(row.key()) ? Status.ACCEPTED : Status.STANDS));
  }

  private Status statusOf(Member member, int run) {
    return shared.explained.contains(member)
        ? Status.ENVIRONMENT
        : shiftStatusOf(member.row()).of(member.shift(), run);
  }

  private ShiftStatus shiftStatusOf(RowShifts row) {
    List<Shift> own =
        row.all().stream()
            .filter(shift -> !shared.explained.contains(new Member(row, shift)))
            .toList();
    return new ShiftStatus(
        row, own, history.runs().size(), accepted.upTo(row.series.key()), tolerance);
  }

  /**
   * A shared shift has the status of most of its rows. If that is not a failure, each row that is
   * still slower gets a change of its own.
   */
  private void judge(SharedShift group) {
    Shift shift = group.shift();
    Map<Status, List<Member>> members =
        group.members().stream()
            .collect(groupingBy(member -> statusOf(member, shift.run()), TreeMap::new, toList()));
    Status status =
        members.entrySet().stream()
            .max(comparingInt(it -> it.getValue().size()))
            .orElseThrow()
            .getKey();
    if (status != Status.STANDS) {
      members.getOrDefault(Status.STANDS, List.of()).stream()
          .filter(member -> shiftStatusOf(member.row()).showsStill(member.shift()))
          .forEach(member -> add(member, Status.STANDS));
    }
    events.putIfAbsent(
        shift.run(),
        "all rows moved together, so suspect the machine or something that they all use");
    boolean rates = shared.ofRates;
    Ratio ratio = rates ? shift.ratio().inverse() : shift.ratio();
    changes.add(
        new RowChange(
            RowChange.ALL_ROWS,
            rates ? SPEED : TIME,
            new Shift(shift.kind(), shift.run(), shift.until(), Double.NaN, ratio),
            status));
  }
}
