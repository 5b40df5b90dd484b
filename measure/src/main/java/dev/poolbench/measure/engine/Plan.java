package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.util.List;

/**
 * What a run will measure.
 *
 * @param rounds how many JVMs each cell gets
 * @param failFast whether the first failure ends the run
 */
public record Plan(List<Cell> cells, int rounds, boolean failFast) {}
