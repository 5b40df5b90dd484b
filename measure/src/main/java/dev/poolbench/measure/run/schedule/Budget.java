package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.slices.SlicedRounds;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.function.IntFunction;

/**
 * Time that goes to the rows which are still undecided.
 *
 * @param time for a run of so many rows
 * @param assuredRounds what an undecided row gets even after the time is up
 */
public record Budget(IntFunction<Duration> time, int assuredRounds, Judge judge) {
  /** One round shows nothing of the noise. */
  public static final int LEAST_ROUNDS = SlicedRounds.CHECKED_ROUNDS;

  /** With fewer, a test that is repeated may be unable to show even a tenfold slowdown. */
  static final int ROUNDS_FOR_A_SUSPECT = 6;

  /** A row that failed in slices must not pass in whole forks just because the time is up. */
  static final int ROUNDS_IN_PLACE_OF_SLICES = 15;

  /** How a row's estimate looks so far, however unsure it is. */
  public enum Look {
    FINE,
    SLOWER,
    /** So bad that running out of time must not excuse it. */
    FAR_SLOWER
  }

  /**
   * An undecided row.
   *
   * @param roundsToGo how many more would decide it if its estimate and its noise held
   */
  public record Undecided(RowKey row, Look look, int roundsToGo) {
    /** For a row of which nothing more is known. */
    public Undecided(RowKey row) {
      this(row, Look.FINE, 1);
    }
  }

  /** Looks at the saved results after each batch, so its test must bear being repeated. */
  public interface Judge {
    Collection<Undecided> undecided() throws IOException;
  }

  public static Budget of(Duration time, Judge judge) {
    return new Budget(rows -> time, LEAST_ROUNDS, judge);
  }
}
