package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Work;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** The tasks that a pool is to serve. A load is a multiple of their rate. */
public interface Traffic {
  /** Tasks a second, on average. */
  double rate();

  /** The fewest tasks that a queue must hold, since they come at once. */
  int burst();

  /** The same arrivals each time, and enough of them for a p99. */
  Iterator<Arrival<Work>> forSimulation(double load);

  /** At least the arrivals of one trial. */
  Iterator<Arrival<Work>> forTrial(double load, long seed);

  /**
   * The part, as long as a trial, in which these pools make tasks wait longest relative to their
   * targets.
   */
  Traffic hardestStretch(Duration length, PoolSizes sizes, List<TaskGroup> groups);

  /** What a trial plays, in words that can follow "Measured on". */
  String describe();
}
