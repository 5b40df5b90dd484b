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
 * @param startsSmall whether its JVM leaves its heap untouched until the set-up
 */
public record DiscoveredRow(
    Side side,
    RowKey key,
    IterationSettings whole,
    IterationSettings sliced,
    Optional<String> whyForks,
    boolean startsSmall) {
  public Selection selection() {
    return side.select(key);
  }

  /** For a JVM that runs alone, and no longer than it would in slices. */
  public IterationSettings brief() {
    return isSingleShot() ? whole : sliced.unbroken();
  }

  public boolean isSingleShot() {
    return key.mode().equals("ss");
  }

  public DiscoveredRow inMode(String mode) {
    return new DiscoveredRow(side, key.withMode(mode), whole, sliced, whyForks, startsSmall);
  }
}
