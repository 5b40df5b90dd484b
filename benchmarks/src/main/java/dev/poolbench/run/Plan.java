package dev.poolbench.run;

import dev.poolbench.bench.Cell;
import java.util.List;
import java.util.Set;

/**
 * What a run will measure.
 *
 * @param skipped why other combinations that were asked for are left out
 * @param rounds how many forks each cell gets
 */
public record Plan(List<Cell> cells, Set<String> skipped, int rounds) {}
