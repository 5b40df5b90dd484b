package dev.poolbench.stress;

import java.util.stream.Stream;

/**
 * The threads of one scenario. Every wait is untimed, so that Fray sees a lost wake-up as a
 * deadlock.
 */
final class ScenarioThreads {
  private ScenarioThreads() {}

  interface Action {
    void run() throws InterruptedException;
  }

  static Thread start(Action action) {
    Thread thread = new Thread(() -> runUnchecked(action));
    thread.start();
    return thread;
  }

  static void together(Action... actions) {
    for (Thread thread : Stream.of(actions).map(ScenarioThreads::start).toList()) {
      runUnchecked(thread::join);
    }
  }

  static void runUnchecked(Action action) {
    try {
      action.run();
    } catch (InterruptedException e) {
      throw new AssertionError("interrupted", e);
    }
  }

  static void check(boolean holds, String rule) {
    if (!holds) {
      throw new AssertionError(rule);
    }
  }
}
