package dev.poolbench.tune;

import org.jspecify.annotations.Nullable;

/** Cuts readings into windows, leaving out the time that a new size needs to take effect. */
final class Watcher {
  private static final double LEAST_DRAIN_SECONDS = 0.5;
  private static final double DRAIN_IN_TASK_TIMES = 3;

  private Reading resized;
  private boolean grew;
  private double taskSeconds;
  private @Nullable Window open;

  Watcher(Reading first) {
    resized = first;
  }

  void noteResize(Reading now, boolean larger) {
    resized = now;
    grew = larger;
    open = null;
  }

  /** Returns the window that this reading completes, if it does. */
  @Nullable Window add(Reading now, int size, boolean mayEndEarly) {
    Window window = open;
    if (window == null) {
      open = hasSettled(now, size) ? Window.after(now, size) : null;
      return null;
    }
    window = window.and(now);
    open = window;
    if (!window.isFull() && !(mayEndEarly && window.fallsBehind())) {
      return null;
    }
    // Tasks that never end make Little's law give a time that nothing in the window bears out.
    taskSeconds = Math.min(window.taskSeconds(), 2 * window.seconds());
    open = Window.after(now, size);
    return window;
  }

  /**
   * New workers end their first tasks a task time late, and surplus ones leave only after theirs.
   */
  private boolean hasSettled(Reading now, int size) {
    double waited = now.secondsSince(resized);
    return grew
        ? waited >= taskSeconds || now.completed() - resized.completed() >= size
        : now.busy() <= size
            || waited >= Math.max(LEAST_DRAIN_SECONDS, DRAIN_IN_TASK_TIMES * taskSeconds);
  }
}
