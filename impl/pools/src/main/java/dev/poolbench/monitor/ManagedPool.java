package dev.poolbench.monitor;

import java.util.List;
import java.util.function.UnaryOperator;

/** What monitoring needs of a pool. Every {@code ThreadPool} is one. */
public interface ManagedPool {
  /** Reads the pool's figures without taking any lock of the pool's. */
  Snapshot snapshot();

  /**
   * Returns what each busy worker is doing, oldest task first, without taking any lock of the
   * pool's. A worker that is just moving from one task to the next may be left out.
   */
  List<RunningTask> running();

  /** Returns the settings in force. */
  Settings settings();

  /**
   * Validates new settings as a whole and then applies them. Growing starts workers for the backlog
   * at once, and shrinking drops no task. A task that is submitted meanwhile may meet the new sizes
   * with the old capacity and policy.
   *
   * @param change gives the new settings from the current ones; it may be called again if a setter
   *     races with it
   * @throws IllegalArgumentException if the settings are not valid, in which case nothing has
   *     changed
   */
  Reconfiguration reconfigure(UnaryOperator<Settings> change);

  /**
   * Runs an action as the pool terminates, or now if it has. What the action throws is ignored.
   *
   * @return what withdraws the action, so that the pool no longer keeps it; that does not wait for
   *     an action that has begun
   */
  Runnable whenTerminated(Runnable action);
}
