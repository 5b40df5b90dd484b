package dev.poolbench.measure.stats;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.model.History;
import dev.poolbench.measure.model.Series;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.stats.Finding.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What changed over a history: in single rows, and in all of them at once. */
public final class Trend {
  /** How far from its place noise can put a step. */
  private static final int NEAR = 5;

  /** The share of its rows that keeps a common slowdown standing. Fewer may be noise. */
  private static final double ENOUGH_TO_STAND = 0.1;

  private static final Unit SPEED = new Unit("speed", Unit.Kind.RATE, 1);
  private static final Unit TIME = new Unit("time", Unit.Kind.TIME, 1);

  private record Member(int row, Shift shift) {}

  private record Group(int run, CommonMove move, List<Member> members, boolean explained) {}

  private final History history;
  private final double tolerance;
  private final List<List<Shift>> shifts;
  private final Set<Member> grouped = new HashSet<>();
  private final Set<Member> explained = new HashSet<>();
  private final List<Group> groups = new ArrayList<>();
  private final Map<Integer, String> events = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  /** The tolerance is the share by which a score may change unremarked. */
  public Trend(History history, double tolerance, Acceptances accepted) {
    this.history = history;
    this.tolerance = Math.log1p(tolerance);
    shifts = history.rows().stream().map(row -> Shifts.in(row, this.tolerance)).toList();
    Surroundings surroundings = Surroundings.of(history);
    surroundings.changes().forEach(this::groupByEnvironment);
    groupCommonMoves();
    judge(accepted);
    warnings.addAll(history.warnings());
    warnings.addAll(accepted.warnings());
    warnings.addAll(surroundings.warnings());
    long brief =
        history.rows().stream().filter(row -> row.points().size() < Levels.FEWEST_RUNS).count();
    if (brief > 0) {
      warnings.add(
          "Warning: %d of %d rows are in fewer than %d runs, too few to judge."
              .formatted(brief, shifts.size(), Levels.FEWEST_RUNS));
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
  public List<Shift> shiftsIn(int row) {
    return shifts.get(row);
  }

  /** What happened to all rows, in words, by the run. */
  public Map<Integer, String> events() {
    return events;
  }

  public List<String> warnings() {
    return warnings;
  }

  private void groupByEnvironment(int run, String change) {
    events.put(run, change);
    CommonMove move = CommonMove.at(run, history.rows());
    List<Member> members = claim(run, move, /* eitherWay= */ true);
    explained.addAll(members);
    if (!members.isEmpty() && Math.abs(move.typical()) > tolerance / 2) {
      groups.add(new Group(run, move, members, true));
    } else {
      // They went different ways, so no one figure speaks for them.
      members.forEach(grouped::remove);
    }
  }

  /** The runs with the most steps come first, since noise scatters a few steps around each. */
  private void groupCommonMoves() {
    Map<Integer, Long> steps =
        shifts.stream()
            .flatMap(List::stream)
            .filter(shift -> shift.kind() == Shift.Kind.STEP)
            .collect(groupingBy(Shift::run, TreeMap::new, counting()));
    for (int run :
        steps.keySet().stream()
            .sorted(comparingInt(it -> -steps.getOrDefault(it, 0L).intValue()))
            .toList()) {
      if (events.keySet().stream().anyMatch(other -> Math.abs(other - run) <= NEAR)) {
        continue;
      }
      CommonMove move = CommonMove.at(run, history.rows());
      List<Member> members =
          move.isShared(tolerance) ? claim(run, move, /* eitherWay= */ false) : List.of();
      if (members.size() > 1) {
        groups.add(new Group(run, move, members, false));
        events.put(
            run, "all rows moved together, so suspect the machine or something that they all use");
      } else {
        members.forEach(grouped::remove);
      }
    }
  }

  /** Takes from each row the shift that is nearest to the run, unless the row stands out there. */
  private List<Member> claim(int run, CommonMove move, boolean eitherWay) {
    // The more rows there are, the further the unluckiest of them is misplaced.
    int reach = move.isShared(tolerance) ? NEAR + (int) Math.sqrt(shifts.size()) : NEAR / 2;
    List<Member> members = new ArrayList<>();
    for (int row : move.slowdowns().keySet()) {
      double slower = history.rows().get(row).unit().higherIsBetter() ? -1 : 1;
      Optional<Member> nearest =
          shifts.get(row).stream()
              .filter(shift -> distance(shift, run) <= reach)
              .filter(
                  shift ->
                      shift.kind() == Shift.Kind.STEP
                          || (move.isShared(tolerance)
                              && Math.abs(shift.ratio().log()) < 2 * Math.abs(move.typical())))
              .filter(
                  shift ->
                      slower * shift.ratio().log() * move.typical() > 0
                          || (eitherWay && distance(shift, run) <= NEAR / 2))
              .min(comparingInt(shift -> distance(shift, run)))
              .map(shift -> new Member(row, shift));
      if (!move.standsOut(row, tolerance)) {
        nearest.filter(grouped::add).ifPresent(members::add);
      }
    }
    return members;
  }

  private static int distance(Shift shift, int run) {
    return Math.max(0, Math.max(shift.run() - run, run - shift.until()));
  }

  private void judge(Acceptances accepted) {
    List<Standing> standings =
        IntStream.range(0, shifts.size()).mapToObj(row -> standingOf(row, accepted)).toList();
    for (int row = 0; row < shifts.size(); row++) {
      Series series = history.rows().get(row);
      for (Shift shift : shifts.get(row)) {
        Member member = new Member(row, shift);
        if (!grouped.contains(member)) {
          Status status =
              explained.contains(member)
                  ? Status.ENVIRONMENT
                  : standings.get(row).of(shift, shift.run());
          findings.add(new Finding(series.key(), series.unit(), shift, status));
        }
      }
    }
    groups.forEach(group -> findings.add(findingFor(group, standings)));
    findings.sort(comparingInt(finding -> finding.shift().run()));
  }

  private Standing standingOf(int row, Acceptances accepted) {
    Series series = history.rows().get(row);
    List<Shift> own =
        shifts.get(row).stream()
            .filter(shift -> !explained.contains(new Member(row, shift)))
            .toList();
    return new Standing(
        series,
        own,
        history.runs().size(),
        own.isEmpty() ? -1 : accepted.upTo(series.key()),
        tolerance);
  }

  private Finding findingFor(Group group, List<Standing> standings) {
    Status status = Status.ENVIRONMENT;
    if (!group.explained()) {
      Map<Status, Long> counts =
          group.members().stream()
              .collect(
                  groupingBy(
                      it -> standings.get(it.row()).of(it.shift(), group.run()),
                      TreeMap::new,
                      counting()));
      status =
          counts.getOrDefault(Status.STANDS, 0L) > ENOUGH_TO_STAND * group.members().size()
              ? Status.STANDS
              : counts.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
    }
    boolean rates = history.rows().stream().allMatch(row -> row.unit().higherIsBetter());
    Ratio ratio = rates ? group.move().ratio().inverse() : group.move().ratio();
    return new Finding(
        Finding.ALL_ROWS,
        rates ? SPEED : TIME,
        new Shift(Shift.Kind.STEP, group.run(), group.run(), Double.NaN, ratio),
        status);
  }
}
