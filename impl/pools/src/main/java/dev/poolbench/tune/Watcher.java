package dev.poolbench.tune;

import org.jspecify.annotations.Nullable;

/** Cuts readings into windows, leaving out the time that a new size needs to take effect. */
final class Watcher {
  private static final double LEAST_STALL_SECONDS = 0.5;
  private static final double STALL_IN_TASK_TIMES = 3;

  /**
   * More workers would only put off the end of tasks that compute. But other threads may be the
   * cause.
   */
  private static final double PATIENCE_WITH_A_FULL_CPU = 20;

  private Reading resized;
  private Reading progress;
  private boolean grew;
  private double taskSeconds;
  private @Nullable Window open;

  Watcher(Reading first) {
    resized = first;
    progress = first;
  }

  void noteResize(Reading now, boolean larger) {
    resized = now;
    progress = now;
    grew = larger;
    open = null;
  }

  /** Returns the window that this reading fills, if it does. */
  @Nullable Window add(Reading now, int size) {
    if (now.completed() > progress.completed() || now.busy() < size) {
      progress = now;
    }
    Window window = open;
    if (window == null) {
      open = hasSettled(now, size) ? Window.after(now, size) : null;
      return null;
    }
    window = window.and(now);
    open = window;
    if (!window.isFull()) {
      return null;
    }
    if (window.tasks() > 0) {
      taskSeconds = window.taskSeconds();
    }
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
        : now.busy() <= size || waited >= patience();
  }

  /** Whether all workers are held, and tasks have been left wanting, for longer than tasks take. */
  boolean isStalled(Reading now) {
    return (now.queued() > 0 || now.lost() > progress.lost())
        && now.secondsSince(progress)
            >= patience() * (now.cpuIsFull() ? PATIENCE_WITH_A_FULL_CPU : 1);
  }

  private double patience() {
    return Math.max(LEAST_STALL_SECONDS, STALL_IN_TASK_TIMES * taskSeconds);
  }
}
