package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.util.List;

/**
 * What a run will measure.
 *
 * @param rounds how many JVMs each cell gets, or under a budget the most
 * @param failFast whether the first failure ends the run
 */
public record Plan(List<Cell> cells, int rounds, boolean failFast) {
  public Plan withRounds(int others) {
    return new Plan(cells, others, failFast);
  }
}
