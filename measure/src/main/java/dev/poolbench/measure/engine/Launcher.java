package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Starts the JVMs for an {@link Engine}, and keeps what they measure. */
public interface Launcher {
  /** Runs one fork of the cell, and returns the cause for each part of it that failed. */
  Map<Cell, String> fork(Cell cell, int round) throws IOException, InterruptedException;

  /** Leaves out the failed cells, since the forks that happened to pass are no fair sample. */
  void save(Set<Cell> failed) throws IOException;

  Path folder();
}
