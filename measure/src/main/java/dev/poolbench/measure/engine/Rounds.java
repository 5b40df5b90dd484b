package dev.poolbench.measure.engine;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs one whole fork of each cell per round, in shuffled order, so that drift hits all alike. */
public final class Rounds implements Engine {
  private final PrintStream progressLog;

  public Rounds(PrintStream progressLog) {
    this.progressLog = progressLog;
  }

  /** Saves the results after each round, and on Ctrl-C. */
  @Override
  public Map<Cell, String> run(Plan plan, Launcher launcher)
      throws IOException, InterruptedException {
    Progress progress = new Progress(progressLog, plan.cells().size() * plan.rounds());
    Map<Cell, String> failures = new LinkedHashMap<>();
    List<Cell> order = new ArrayList<>(plan.cells());
    try (Interruption interruption = Interruption.watch(launcher)) {
      for (int round = 0; round < plan.rounds() && !lostASide(plan, failures.keySet()); round++) {
        // Every other round mirrors the last, so that a steady trend favours no cell.
        if (round % 2 == 0) {
          Collections.shuffle(order);
        } else {
          Collections.reverse(order);
        }
        for (Cell cell : order) {
          if (failures.isEmpty() || !(plan.failFast() || failures.containsKey(cell))) {
            interruption.check();
            progress.starting(cell);
            failures.putAll(fork(launcher, cell, round, interruption));
          }
        }
        interruption.check();
        launcher.save(failures.keySet());
      }
    }
    return failures;
  }

  /** A fork that Ctrl-C has killed is no failure, and costs its cell none of its earlier forks. */
  private static Map<Cell, String> fork(
      Launcher launcher, Cell cell, int round, Interruption interruption)
      throws IOException, InterruptedException {
    boolean passed = false;
    try {
      Map<Cell, String> failures = launcher.fork(cell, round);
      passed = failures.isEmpty();
      return failures;
    } finally {
      if (!passed) {
        interruption.checkAfterFailure();
      }
    }
  }

  /** With all that one jar has to measure gone, there is nothing to compare. */
  private static boolean lostASide(Plan plan, Set<Cell> failed) {
    return plan.cells().stream().collect(groupingBy(Cell::side)).values().stream()
        .anyMatch(failed::containsAll);
  }
}
