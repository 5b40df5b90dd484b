package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import java.util.Optional;

/**
 * Exactly one row of one side, with all that is known about running it.
 *
 * @param whole its timing in a whole fork
 * @param sliced its timing when it takes turns
 * @param whyForks what is known beforehand against slices
 */
public record DiscoveredRow(
    Side side,
    RowKey key,
    IterationSettings whole,
    IterationSettings sliced,
    Optional<String> whyForks) {
  public Selection selection() {
    return side.select(key);
  }
}
