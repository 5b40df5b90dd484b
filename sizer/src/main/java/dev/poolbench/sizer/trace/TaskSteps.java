package dev.poolbench.sizer.trace;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the recorded tasks that arrived or started, but never ended. Events come in any order. */
final class TaskSteps {
  /**
   * A task as one event shows it.
   *
   * @param pool null if the recording has lost the name
   * @param nanos the time of the event
   */
  record Step(
      @Nullable String pool,
      String thread,
      String kind,
      long arrival,
      long nanos,
      boolean started) {}

  private static final class Task {
    @Nullable Step furthest;
    boolean ended;

    /** The steps that its end has announced, less those that have been read. */
    int missing;
  }

  private final Map<Long, Task> open = new HashMap<>();

  void add(long id, Step step) {
    Task task = open.computeIfAbsent(id, any -> new Task());
    task.furthest = task.furthest == null || step.started() ? step : task.furthest;
    task.missing--;
    forgetIfWhole(id, task);
  }

  void end(long id, int steps) {
    Task task = open.computeIfAbsent(id, any -> new Task());
    task.ended = true;
    task.missing += steps;
    forgetIfWhole(id, task);
  }

  private void forgetIfWhole(long id, Task task) {
    if (task.ended && task.missing == 0) {
      open.remove(id);
    }
  }

  /** The furthest step of each. */
  List<Step> unfinished() {
    return open.values().stream()
        .filter(task -> !task.ended)
        .map(task -> Objects.requireNonNull(task.furthest))
        .toList();
  }
}
