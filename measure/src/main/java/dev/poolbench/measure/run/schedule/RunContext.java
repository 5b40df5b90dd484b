package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.Interruption;
import dev.poolbench.measure.run.launch.Launcher;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.store.ResultStore;
import java.util.Map;

/**
 * What the comparison groups of one run share.
 *
 * @param memory how many bytes the live JVMs may take
 * @param failFast whether the first failure ends the run
 * @param fallsBackBriefly whether rows that began in slices keep that length in whole forks, where
 *     JMH's default would take 100 s
 */
record RunContext(
    RowStarter starter,
    ResultStore store,
    Progress progress,
    long memory,
    boolean failFast,
    boolean fallsBackBriefly) {
  Launcher launcher() {
    return starter.launcher();
  }

  Interruption interruption() {
    return starter.interruption();
  }

  boolean mayRun(Selection rows) {
    Map<Selection, String> failures = store.failures();
    return failures.isEmpty() || !(failFast || failures.containsKey(rows));
  }

  /** A fork that Ctrl-C has killed is no failure, and costs its row none of its earlier forks. */
  void keep(ForkResult fork) throws InterruptedException {
    if (!fork.failures().isEmpty()) {
      interruption().checkAfterFailure();
    }
    store.add(fork);
  }
}
