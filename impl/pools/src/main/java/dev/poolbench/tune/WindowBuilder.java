package dev.poolbench.tune;

import org.jspecify.annotations.Nullable;

/** Cuts samples into windows, leaving out the time that a new size needs to take effect. */
final class WindowBuilder {
  private static final double LEAST_DRAIN_SECONDS = 0.5;
  private static final double DRAIN_IN_TASK_TIMES = 3;

  private PoolSample resized;
  private boolean grew;
  private double taskSeconds;
  private @Nullable SampleWindow open;

  WindowBuilder(PoolSample first) {
    resized = first;
  }

  void noteResize(PoolSample now, boolean larger) {
    resized = now;
    grew = larger;
    open = null;
  }

  /** Returns the window that this sample completes, if it does. */
  @Nullable SampleWindow add(PoolSample now, int size, boolean mayEndEarly) {
    SampleWindow window = open;
    if (window == null) {
      open = hasSettled(now, size) ? SampleWindow.after(now, size) : null;
      return null;
    }
    window = window.and(now);
    open = window;
    if (!window.isFull() && !(mayEndEarly && window.fallsBehind())) {
      return null;
    }
    // Tasks that never end make Little's law give a time that nothing in the window bears out.
    taskSeconds = Math.min(window.taskSeconds(), 2 * window.seconds());
    open = SampleWindow.after(now, size);
    return window;
  }

  /**
   * New workers complete nothing for one task time, and surplus workers first finish their tasks.
   */
  private boolean hasSettled(PoolSample now, int size) {
    double waited = now.secondsSince(resized);
    return grew
        ? waited >= taskSeconds || now.completed() - resized.completed() >= size
        : now.busy() <= size
            || waited >= Math.max(LEAST_DRAIN_SECONDS, DRAIN_IN_TASK_TIMES * taskSeconds);
  }
}
