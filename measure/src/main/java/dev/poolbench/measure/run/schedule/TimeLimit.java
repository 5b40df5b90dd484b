package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.RowKey;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Whole rounds for as long as they fit in a time. The first ones are for every row, whatever the
 * time, and the others only for the rows that matter most.
 */
public record TimeLimit(Duration time, int roundsForAll, Shortlist shortlist) {
  /** Looks at the saved results once, and says which rows go on. */
  public interface Shortlist {
    Predicate<RowKey> choose() throws IOException;
  }
}
