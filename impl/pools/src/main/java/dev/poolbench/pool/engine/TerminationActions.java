package dev.poolbench.pool.engine;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What is to run as a pool terminates. An action runs at most once, and is not kept after that. */
public final class TerminationActions {
  // Adding writes the map and then reads due. Terminating writes due and then reads the map. So at
  // least one side sees an action that races with termination, and whoever removes it runs it.

  /** Each has a key of its own, since one action may be added twice. */
  private final Map<Object, Runnable> pending = new ConcurrentHashMap<>();

  private volatile boolean due;

  /** Returns what withdraws the action. */
  public Runnable add(Runnable action) {
    Object key = new Object();
    pending.put(key, requireNonNull(action));
    if (due) {
      run(key);
    }
    return () -> pending.remove(key);
  }

  void runAll() {
    due = true;
    pending.keySet().forEach(this::run);
  }

  private void run(Object key) {
    Runnable action = pending.remove(key);
    try {
      if (action != null) {
        action.run();
      }
    } catch (Throwable ignored) {
      // The other actions must run, and the pool must terminate.
    }
  }
}
