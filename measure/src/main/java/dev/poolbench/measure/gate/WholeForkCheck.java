package dev.poolbench.measure.gate;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.store.GateFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks in whole forks a slowdown that slices have found. A JVM's caches are emptied while it
 * waits for its turn, so slices can exaggerate a change to a working set of a few megabytes.
 */
final class WholeForkCheck {
  private static final int LEAST_ROUNDS = 2;
  private static final int MOST_ROUNDS = 6;

  /** Forks agree as soon as they show this share of the slowdown, taken as a logarithm. */
  private static final double AGREEING_SHARE = 2.0 / 3;

  private WholeForkCheck() {}

  /**
   * Whether forks clearly contradict every one of the failing changes. The check may stop early
   * only to agree, so there is one test for disagreement, and it needs no allowance for repeated
   * looks.
   */
  static boolean contradicts(
      List<Change> failing, List<DiscoveredRow> rows, GateResults results, RowStarter starter)
      throws IOException, InterruptedException {
    GateFolder folder =
        new GateFolder(
            starter.scratch().newFolder(),
            List.of(results.base(), results.candidate()),
            new Environment(Map.of(Environment.RUN, "whole forks")));
    List<DiscoveredRow> order = new ArrayList<>(rows);
    Collections.shuffle(order);
    List<Change> inForks = List.of();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      for (DiscoveredRow row : order) {
        ForkResult fork =
            starter.runAlone(row.selection(), RowStarter.NO_ROUND, row.brief(), List.of());
        if (!fork.failures().isEmpty()) {
          return false;
        }
        folder.add(new ForkResult(fork.asked(), round, fork.results(), Map.of()));
      }
      Collections.reverse(order);
      folder.save();
      inForks = results.in(folder).changes();
      if (round + 1 >= LEAST_ROUNDS && agree(failing, inForks)) {
        return false;
      }
    }
    return clearlyDisagree(failing, inForks);
  }

  private static boolean agree(List<Change> inSlices, List<Change> inForks) {
    return inSlices.stream()
        .anyMatch(
            sliced ->
                counterpart(sliced, inForks)
                    .filter(it -> it.timesAsBad() < Math.pow(sliced.timesAsBad(), AGREEING_SHARE))
                    .isEmpty());
  }

  /** If forks fail the row too, the gate has its answer, and new rounds could only lose it. */
  private static boolean clearlyDisagree(List<Change> inSlices, List<Change> inForks) {
    return inSlices.stream()
        .allMatch(
            it ->
                counterpart(it, inForks)
                    .filter(forks -> forks.verdict() != Verdict.SLOWER)
                    .filter(it::isClearlyWorseThan)
                    .isPresent());
  }

  private static Optional<Change> counterpart(Change change, List<Change> others) {
    return others.stream().filter(it -> it.row().key().equals(change.row().key())).findFirst();
  }
}
