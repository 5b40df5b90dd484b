package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.Selection;
import java.util.List;

/**
 * What a run will measure.
 *
 * @param rounds how many JVMs each row gets, or under a budget the most
 * @param failFast whether the first failure ends the run
 */
public record Plan(List<Selection> selections, int rounds, boolean failFast) {
  public Plan withRounds(int others) {
    return new Plan(selections, others, failFast);
  }
}
