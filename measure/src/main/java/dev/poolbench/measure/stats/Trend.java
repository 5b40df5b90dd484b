package dev.poolbench.measure.stats;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolbench.measure.model.History;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Series;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.stats.Finding.Status;
import dev.poolbench.measure.stats.Grouping.Group;
import dev.poolbench.measure.stats.Grouping.Member;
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
  private final double tolerance;
  private final Acceptances accepted;
  private final Grouping grouping;
  private final Map<RowKey, List<Shift>> shifts = new HashMap<>();
  private final Map<Integer, String> events;
  private final List<String> warnings = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  /** The tolerance is the share by which a score may change unremarked. */
  public Trend(History history, double tolerance, Acceptances accepted) {
    this.history = history;
    this.tolerance = Math.log1p(tolerance);
    this.accepted = accepted;
    List<Shifts> rows =
        history.rows().stream()
            .filter(row -> row.points().size() >= Levels.FEWEST_RUNS)
            .map(row -> new Shifts(row, this.tolerance))
            .toList();
    Surroundings surroundings = Surroundings.of(history);
    events = new TreeMap<>(surroundings.changes());
    grouping = new Grouping(rows, surroundings.changes().keySet(), this.tolerance);
    grouping.groups.forEach(this::judge);
    for (Shifts row : rows) {
      shifts.put(row.series.key(), row.all());
      row.all().stream()
          .map(shift -> new Member(row, shift))
          .filter(member -> !grouping.grouped.contains(member))
          .forEach(member -> add(member, statusOf(member, member.shift().run())));
    }
    findings.sort(comparingInt(finding -> finding.shift().run()));
    warnings.addAll(history.warnings());
    warnings.addAll(accepted.warnings());
    warnings.addAll(surroundings.warnings());
    if (rows.size() < history.rows().size()) {
      warnings.add(
          "Warning: %d of %d rows are in fewer than %d runs, too few to judge."
              .formatted(
                  history.rows().size() - rows.size(), history.rows().size(), Levels.FEWEST_RUNS));
    }
  }

  public History history() {
    return history;
  }

  /** Oldest first. Rows that moved together have one finding for all. */
  public List<Finding> findings() {
    return findings;
  }

  /** All of one row's shifts, those that it shares too. */
  public List<Shift> shiftsIn(Series row) {
    return shifts.getOrDefault(row.key(), List.of());
  }

  /** What happened to all rows, in words, by the run. */
  public Map<Integer, String> events() {
    return events;
  }

  public List<String> warnings() {
    return warnings;
  }

  private void add(Member member, Status status) {
    findings.add(
        new Finding(member.row().series.key(), member.row().series.unit(), member.shift(), status));
  }

  private Status statusOf(Member member, int run) {
    return grouping.explained.contains(member)
        ? Status.ENVIRONMENT
        : standingOf(member.row()).of(member.shift(), run);
  }

  private Standing standingOf(Shifts row) {
    List<Shift> own =
        row.all().stream()
            .filter(shift -> !grouping.explained.contains(new Member(row, shift)))
            .toList();
    return new Standing(
        row, own, history.runs().size(), accepted.upTo(row.series.key()), tolerance);
  }

  /** A group has the status of most of its rows. Those that it leaves behind are named. */
  private void judge(Group group) {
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
          .filter(member -> standingOf(member.row()).showsStill(member.shift()))
          .forEach(member -> add(member, Status.STANDS));
    }
    events.putIfAbsent(
        shift.run(),
        "all rows moved together, so suspect the machine or something that they all use");
    boolean rates = history.rows().stream().allMatch(row -> row.unit().higherIsBetter());
    Ratio ratio = rates ? shift.ratio().inverse() : shift.ratio();
    findings.add(
        new Finding(
            Finding.ALL_ROWS,
            rates ? SPEED : TIME,
            new Shift(shift.kind(), shift.run(), shift.until(), Double.NaN, ratio),
            status));
  }
}
