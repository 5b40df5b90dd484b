package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import java.io.IOException;

/** Runs rows in a JVM other than this one, and returns what they measured. It chooses the JVM. */
public interface Launcher {
  /** Runs the rows as JMH's flags say, with no profiler of ours. */
  ForkResult runUnhooked(Selection rows, int round, ProfilerInjection setup)
      throws IOException, InterruptedException;

  /**
   * Runs one row with a hook. Several calls may be under way, and start or end at once; JMH may
   * then lose track of a temporary file, which goes when this JVM exits.
   */
  ForkResult run(Selection row, int round, ProfilerInjection hook)
      throws IOException, InterruptedException;

  /** Has JMH come to each of the rows, for a hook that fails it. Returns what was printed. */
  String list(Selection rows, ProfilerInjection hook) throws IOException, InterruptedException;

  /** A row's timing in the JVM that it will get, given that in a fresh one. */
  default IterationSettings timingInTurns(RowKey row, IterationSettings fresh) {
    return fresh;
  }

  /** No JVM that has run a row so far may run another. */
  default void endRound() throws InterruptedException {}

  /** What the user typed for JMH. */
  JmhFlags flags();

  /** From now on, the caller holds JMH's lock for all the forks. */
  void ignoreJmhLock();
}
