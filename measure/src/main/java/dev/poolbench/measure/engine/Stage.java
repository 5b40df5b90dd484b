package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.util.Map;

/**
 * What the contests of one run share.
 *
 * @param memory how many bytes the live JVMs may take
 * @param failures the cause for each cell that has failed so far
 */
record Stage(
    Launcher launcher,
    Scratch scratch,
    Interruption interruption,
    Progress progress,
    long memory,
    Map<Cell, String> failures,
    boolean failFast) {
  boolean mayRun(Cell cell) {
    return failures.isEmpty() || !(failFast || failures.containsKey(cell));
  }

  /** A fork that Ctrl-C has killed is no failure, and costs its cell none of its earlier forks. */
  void fail(Map<Cell, String> causes) throws InterruptedException {
    if (!causes.isEmpty()) {
      interruption.checkAfterFailure();
      causes.forEach(failures::putIfAbsent);
    }
  }
}
