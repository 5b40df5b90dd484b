package dev.poolbench.stress;

import java.util.stream.Stream;

/**
 * The threads of one scenario. Every wait is untimed, so that Fray sees a lost wake-up as a
 * deadlock.
 */
final class ScenarioThreads {
  private ScenarioThreads() {}

  interface Part {
    void play() throws InterruptedException;
  }

  static Thread start(Part part) {
    Thread thread = new Thread(() -> play(part));
    thread.start();
    return thread;
  }

  static void together(Part... parts) {
    for (Thread thread : Stream.of(parts).map(ScenarioThreads::start).toList()) {
      play(thread::join);
    }
  }

  static void play(Part part) {
    try {
      part.play();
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
