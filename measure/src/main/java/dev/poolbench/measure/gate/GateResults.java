package dev.poolbench.measure.gate;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.ReferenceRows;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.store.GateFolder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A gate's folder, and how its two sides compare so far.
 *
 * @param withDefaults gives a stored row the parameters that its benchmark has gained since
 */
public record GateResults(
    GateFolder folder,
    Side base,
    Side candidate,
    UnaryOperator<RowKey> withDefaults,
    ToleranceRules rules,
    Tolerances tolerances,
    @Nullable ReferenceRows reference) {

  /** A row that looks this many times as bad as the base gets more rounds, even over the budget. */
  private static final double FAR_SLOWER = 1.5;

  /** A row that cannot fail is not worth more. */
  private static final int MOST_ROUNDS_IF_OFF = 6;

  private static final int BEYOND_REASON = 1000;

  GateResults in(GateFolder other) {
    return new GateResults(other, base, candidate, withDefaults, rules, tolerances, reference);
  }

  public Run of(Side side) throws IOException {
    return folder.read(side).withKeys(withDefaults);
  }

  List<Change> changes() throws IOException {
    try {
      return Comparison.of(of(base), of(candidate), tolerances, reference);
    } catch (BadInputException e) {
      // More rounds would not help, and the final comparison names the cause.
      return List.of();
    }
  }

  /** Whether the change is in this row's score, or in one of its secondary results. */
  boolean isAbout(Change change, DiscoveredRow row) {
    return row.side().select(withDefaults.apply(row.key())).covers(change.row().key());
  }

  /** The scheduler knows a row only as its jar lists it, which may be without the defaults. */
  public UnaryOperator<RowKey> asListed() throws IOException {
    Map<RowKey, RowKey> listed = new HashMap<>();
    folder
        .read(base)
        .primary()
        .forEach(row -> listed.put(withDefaults.apply(row.key()), row.key()));
    return key -> listed.getOrDefault(key.withMetric(""), key).withMetric(key.metric());
  }

  public List<Budget.Undecided> undecided() throws IOException {
    UnaryOperator<RowKey> asListed = asListed();
    return changes().stream()
        .filter(Change::isUndecided)
        .filter(
            it -> !rules.isOff(it.row().key()) || it.row().samples().size() < MOST_ROUNDS_IF_OFF)
        .map(
            change ->
                new Budget.Undecided(
                    asListed.apply(change.row().key()),
                    lookOf(change),
                    // The forecast for users has a factor of two to spare.
                    change.moreRounds() == 0 ? BEYOND_REASON : change.moreRounds() / 2))
        .toList();
  }

  private Budget.Look lookOf(Change change) {
    if (rules.isOff(change.row().key())
        || !change.looksWorseBy(1 + tolerances.forRow(change.row()).orElse(0))) {
      return Budget.Look.FINE;
    }
    return change.looksWorseBy(FAR_SLOWER) ? Budget.Look.FAR_SLOWER : Budget.Look.SLOWER;
  }
}
