package dev.poolbench.measure.engine;

import static dev.poolbench.measure.engine.Budget.LEAST_ROUNDS;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** Spends a budget: says how many more rounds a contest may have. */
final class Stopping {
  private final Budget budget;
  private final List<Contest> contests;
  private final long startNanos;
  private final Duration time;
  private Collection<Budget.Open> undecided = List.of();

  Stopping(Budget budget, List<Contest> contests, long startNanos) {
    this.budget = budget;
    this.contests = contests;
    this.startNanos = startNanos;
    time = budget.time().apply(rows());
  }

  Duration time() {
    return time;
  }

  Duration timeLeft() {
    return time.minusNanos(System.nanoTime() - startNanos);
  }

  int rows() {
    return contests.stream().mapToInt(contest -> rowsOf(contest).size()).sum();
  }

  int decidedRows() {
    return (int)
        contests.stream()
            .filter(contest -> contest.rounds() >= LEAST_ROUNDS)
            .flatMap(contest -> rowsOf(contest).stream())
            .filter(row -> undecided.stream().map(Budget.Open::row).noneMatch(row::covers))
            .count();
  }

  /** The sides of a comparison make one row. */
  private static List<Cell> rowsOf(Contest contest) {
    Cell any = contest.cells().get(0);
    return contest.cells().stream().map(cell -> any.narrowedTo(cell.key())).distinct().toList();
  }

  boolean decides() {
    return budget.referee() != null;
  }

  void look() throws IOException {
    Budget.Referee referee = budget.referee();
    if (referee != null
        && contests.stream().anyMatch(contest -> contest.rounds() >= LEAST_ROUNDS)) {
      undecided = referee.undecided();
    }
  }

  long roundsFor(Contest contest) {
    List<Budget.Open> rows = undecided.stream().filter(it -> contest.covers(it.row())).toList();
    boolean open = !decides() || contest.rounds() < LEAST_ROUNDS || !rows.isEmpty();
    if (!open || contest.rounds() == 0) {
      return open ? 1 : 0;
    }
    long owedToOthers =
        contests.stream()
            .filter(other -> !other.equals(contest))
            .mapToLong(
                other ->
                    Math.max(0, LEAST_ROUNDS - other.rounds()) * other.timeForARound().toNanos())
            .sum();
    long affordable =
        (timeLeft().toNanos() - owedToOthers) / Math.max(1, contest.timeForARound().toNanos());
    int assured =
        rows.stream().anyMatch(Budget.Open::suspect) && contest.rounds() >= LEAST_ROUNDS
            ? Math.max(Budget.ROUNDS_FOR_A_SUSPECT, budget.assuredRounds())
            : budget.assuredRounds();
    return Math.max(0, Math.max(affordable, assured - contest.rounds()));
  }
}
