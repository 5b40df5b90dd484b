package dev.poolbench.measure.trend;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the shifts that rows share, and those that came with a new environment. */
final class SharedShifts {
  /** The share of the rows that must show a step of their own. Noise hides it in the others. */
  private static final double LEAST_WITH_A_STEP = 0.2;

  record Member(RowShifts row, Shift shift) {}

  /** The shift is a ratio of times, so above 1 is slower. */
  record SharedShift(Shift shift, List<Member> members) {}

  final List<SharedShift> groups = new ArrayList<>();
  final Set<Member> grouped = new HashSet<>();
  final Set<Member> explained = new HashSet<>();

  private final List<RowShifts> rows;
  private final Tolerance tolerance;

  /** Whether a shared shift is printed as a ratio of speeds, and not of times. */
  final boolean ofRates;

  SharedShifts(List<RowShifts> rows, Set<Integer> newEnvironments, Tolerance tolerance) {
    ofRates = rows.stream().allMatch(row -> row.series.unit().higherIsBetter());
    this.rows = rows;
    this.tolerance = tolerance;
    // The runs with the most steps come first, since noise scatters a few steps around each.
    Map<Integer, Long> steps =
        all(Shift.Shape.STEP).collect(groupingBy(it -> it.shift().run(), TreeMap::new, counting()));
    steps.entrySet().stream()
        .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
        .forEach(step -> groupSteps(step.getKey(), newEnvironments));
    newEnvironments.forEach(this::explain);
    groupCreep(1);
    groupCreep(-1);
  }

  private Stream<Member> all(Shift.Shape kind) {
    return rows.stream()
        .flatMap(
            row ->
                row.all().stream()
                    .filter(shift -> shift.kind() == kind)
                    .map(shift -> new Member(row, shift)))
        .filter(member -> !grouped.contains(member) && !explained.contains(member));
  }

  private void groupSteps(int likeliest, Set<Integer> newEnvironments) {
    List<Member> near =
        all(Shift.Shape.STEP).filter(it -> it.row().mayBeAt(it.shift(), likeliest)).toList();
    if (near.size() < 2) {
      return;
    }
    // Many rows place a step more exactly than one does.
    double slack =
        near.stream().mapToInt(it -> it.row().slack(it.shift())).average().orElseThrow()
            / Math.sqrt(near.size());
    int run =
        newEnvironments.stream()
            .filter(it -> Math.abs(it - likeliest) <= slack)
            .findFirst()
            .orElse(likeliest);
    RunWideShift move = RunWideShift.at(run, rows);
    if (!isShared(move)) {
      return;
    }
    List<Member> members =
        membersAt(run, move)
            .filter(it -> it.row().slowdown(it.shift()) / move.typical() > 0)
            .toList();
    if (members.size() > Math.max(1, LEAST_WITH_A_STEP * move.slowdowns().size())) {
      add(new Shift(Shift.Shape.STEP, run, run, Double.NaN, move.ratio()), members);
      if (newEnvironments.contains(run)) {
        explained.addAll(members);
      }
    }
  }

  private boolean isShared(RunWideShift move) {
    return move.isShared() && tolerance.isExceededBy(ofRates ? -move.typical() : move.typical());
  }

  /** A new environment explains the steps at its run, even if the rows moved in different ways. */
  private void explain(int run) {
    RunWideShift move = RunWideShift.at(run, rows);
    explained.addAll(
        membersAt(run, move).filter(it -> it.shift().kind() == Shift.Shape.STEP).toList());
  }

  /** From each row that does not stand out there, the nearest shift that could be this run's. */
  private Stream<Member> membersAt(int run, RunWideShift move) {
    return move.slowdowns().keySet().stream()
        .filter(row -> !move.standsOut(row, tolerance.log()))
        .flatMap(
            row ->
                row.all().stream()
                    .filter(shift -> row.mayBeAt(shift, run))
                    // Noise can make a step look like a slope, but not like a much greater one.
                    .filter(
                        shift ->
                            shift.kind() == Shift.Shape.STEP
                                || Math.abs(shift.ratio().log()) < 2 * Math.abs(move.typical()))
                    .min(comparingInt(shift -> Math.abs(shift.run() - run)))
                    .map(shift -> new Member(row, shift))
                    .stream())
        .filter(member -> !grouped.contains(member));
  }

  private void groupCreep(int sign) {
    List<Member> creeping =
        all(Shift.Shape.CREEP).filter(it -> sign * it.row().slowdown(it.shift()) > 0).toList();
    Map<RowShifts, Double> slowdowns = new LinkedHashMap<>();
    rows.forEach(row -> slowdowns.put(row, 0.0));
    creeping.forEach(it -> slowdowns.merge(it.row(), it.row().slowdown(it.shift()), Double::sum));
    RunWideShift move = RunWideShift.of(slowdowns);
    List<Member> members =
        creeping.stream().filter(it -> !move.standsOut(it.row(), tolerance.log())).toList();
    if (isShared(move)) {
      int from = median(members.stream().mapToInt(it -> it.shift().run()));
      int until = median(members.stream().mapToInt(it -> it.shift().until()));
      add(new Shift(Shift.Shape.CREEP, from, until, Double.NaN, move.ratio()), members);
    }
  }

  private static int median(IntStream runs) {
    int[] sorted = runs.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  private void add(Shift shift, List<Member> members) {
    groups.add(new SharedShift(shift, members));
    grouped.addAll(members);
  }
}
