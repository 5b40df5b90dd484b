package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Starts the JVMs for {@link Rounds}, and keeps what they measure. */
public interface Launcher {
  /** Runs one fork of the cell, and returns the cause for each part of it that failed. */
  Map<Cell, String> fork(Cell cell, int round) throws IOException, InterruptedException;

  /**
   * The same for one row, with a hook. Several may be under way, and start or end at once; JMH may
   * then lose track of a temporary file, which goes when this JVM exits. A round that is run again
   * replaces its result.
   */
  Map<Cell, String> fork(Cell row, int round, Hook hook) throws IOException, InterruptedException;

  /** Has JMH come to each row of the cell, for a hook that fails it. Returns what was printed. */
  String list(Cell cell, Hook hook) throws IOException, InterruptedException;

  /** What the user typed for JMH. */
  JmhFlags flags();

  /** From now on, the caller holds JMH's lock for all the forks. */
  void ignoreJmhLock();

  /** Adds a fact to the environment that is saved with the results. */
  void record(String name, String value) throws IOException;

  /** Leaves out the failed cells, since the forks that happened to pass are no fair sample. */
  void save(Set<Cell> failed) throws IOException;

  Path folder();
}
