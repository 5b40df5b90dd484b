package dev.poolbench.measure.run.schedule;

import static dev.poolbench.measure.run.schedule.Budget.LEAST_ROUNDS;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** Spends a budget: says how many more rounds a comparison group may have. */
final class BudgetTracker {
  private final Budget budget;
  private final List<ComparisonGroup> groups;
  private final long startNanos;
  private final RoundPriorities priorities = new RoundPriorities();
  private Collection<Budget.Undecided> undecided = List.of();

  BudgetTracker(Budget budget, List<ComparisonGroup> groups, long startNanos) {
    this.budget = budget;
    this.groups = groups;
    this.startNanos = startNanos;
  }

  Duration time() {
    return budget.time().apply(rows());
  }

  Duration timeLeft() {
    return time().minusNanos(System.nanoTime() - startNanos);
  }

  int rows() {
    return groups.stream().mapToInt(group -> rowsOf(group).size()).sum();
  }

  int decidedRows() {
    return (int)
        groups.stream()
            .filter(group -> group.rounds() >= LEAST_ROUNDS || group.isIdentical())
            .flatMap(group -> rowsOf(group).stream())
            .filter(row -> undecided.stream().map(Budget.Undecided::row).noneMatch(row::covers))
            .count();
  }

  /** The sides of a comparison make one row. */
  private static List<Selection> rowsOf(ComparisonGroup group) {
    Side any = group.members().get(0).side();
    return group.members().stream().map(it -> any.select(it.pattern())).distinct().toList();
  }

  void findUndecided() throws IOException {
    if (groups.stream().anyMatch(group -> group.rounds() >= LEAST_ROUNDS)) {
      undecided = budget.judge().undecided();
    }
  }

  /** Of the groups that may have more rounds, those that get them in the next pass, in order. */
  List<ComparisonGroup> choose(List<ComparisonGroup> due) {
    return priorities.choose(
        due,
        group ->
            new RoundPriorities.Outlook(group.rounds(), group.timeForARound(), undecidedIn(group)),
        timeLeft());
  }

  private List<Budget.Undecided> undecidedIn(ComparisonGroup group) {
    return undecided.stream().filter(it -> group.covers(it.row())).toList();
  }

  long roundsFor(ComparisonGroup group) {
    List<Budget.Undecided> rows = undecidedIn(group);
    boolean open = group.rounds() < LEAST_ROUNDS || !rows.isEmpty();
    if (!open || group.rounds() == 0) {
      return open ? 1 : 0;
    }
    long owedToOthers =
        groups.stream()
            .filter(other -> !other.equals(group) && !other.isIdentical())
            .mapToLong(
                other ->
                    Math.max(0, LEAST_ROUNDS - other.rounds()) * other.timeForARound().toNanos())
            .sum();
    long affordable =
        (timeLeft().toNanos() - owedToOthers) / Math.max(1, group.timeForARound().toNanos());
    int assured = budget.assuredRounds();
    if (group.failedInSlices()) {
      assured = Math.max(assured, Budget.ROUNDS_IN_PLACE_OF_SLICES);
    } else if (rows.stream().anyMatch(it -> it.look() == Budget.Look.FAR_SLOWER)) {
      assured = Math.max(assured, Budget.ROUNDS_FOR_A_SUSPECT);
    }
    return Math.max(0, Math.max(affordable, assured - group.rounds()));
  }
}
