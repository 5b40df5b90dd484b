package dev.poolbench.results;

import java.util.List;

/**
 * One result.
 *
 * @param forks the mean of each fork, in order; empty if the file does not give them
 */
public record Row(RowKey key, String unit, double score, List<Double> forks) {
  public boolean higherIsBetter() {
    return unit.startsWith("ops/");
  }
}
