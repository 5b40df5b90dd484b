package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.util.Optional;

/**
 * A cell of one row, with all that is known about running it.
 *
 * @param whole its timing in a whole fork
 * @param sliced its timing in slices
 * @param whyForks what is known beforehand against slices
 */
record Entrant(Cell cell, Timing whole, Timing sliced, Optional<String> whyForks) {}
