package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.util.Map;

/**
 * Decides when each cell of a plan has the machine. A suite and a gate on two jars are both plans.
 */
public interface Engine {
  /** Returns the cause of each failure. The results are the launcher's, and are saved by then. */
  Map<Cell, String> run(Plan plan, Launcher launcher) throws IOException, InterruptedException;
}
