package dev.poolbench.pool.engine;

import static java.util.Objects.requireNonNull;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.control.Control;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A pool's workers and their totals. Readers take no lock. */
public final class Roster {
  // A worker's completed tasks move to `completedByLeavers` in the same step that drops it from the
  // list, so each page counts them once and the total never falls.
  private record Page(List<Worker> workers, long completedByLeavers, int largest) {}

  private final AtomicReference<Page> page = new AtomicReference<>(new Page(List.of(), 0, 0));
  private final Control control;

  Roster(Control control) {
    this.control = control;
  }

  private Page page() {
    return requireNonNull(page.get());
  }

  void add(Worker worker) {
    page.updateAndGet(
        old -> {
          List<Worker> workers = new ArrayList<>(old.workers());
          workers.add(worker);
          return new Page(
              workers, old.completedByLeavers(), Math.max(old.largest(), size(workers)));
        });
  }

  void remove(Worker worker) {
    page.updateAndGet(
        old -> {
          List<Worker> workers = new ArrayList<>(old.workers());
          workers.remove(worker);
          return new Page(workers, old.completedByLeavers() + worker.completed(), old.largest());
        });
  }

  /** Interrupts every worker, busy or not. */
  void interruptAll() {
    page().workers().forEach(Worker::interrupt);
  }

  /** Makes every idle worker look at the state and the limits again. */
  void nudgeAllIdle() {
    page().workers().forEach(Worker::nudgeIfIdle);
  }

  void nudgeOneIdle() {
    for (Worker worker : page().workers()) {
      if (worker.nudgeIfIdle()) {
        return;
      }
    }
  }

  public int size() {
    return size(page().workers());
  }

  /**
   * A leaving worker is uncounted a moment before it is unlisted, and must not show beside its
   * successor.
   */
  private int size(List<Worker> workers) {
    return Math.min(workers.size(), control.workers());
  }

  public int largest() {
    return page().largest();
  }

  public int active() {
    return (int) page().workers().stream().filter(Worker::isActive).count();
  }

  /** Oldest first. */
  public List<RunningTask> running() {
    return page().workers().stream()
        .flatMap(worker -> Stream.ofNullable(worker.running()))
        .sorted(Comparator.comparing(RunningTask::age).reversed())
        .toList();
  }

  public long completed() {
    Page now = page();
    return now.completedByLeavers() + now.workers().stream().mapToLong(Worker::completed).sum();
  }

  /** Tasks completed or running. */
  public long started() {
    Page now = page();
    return now.completedByLeavers() + now.workers().stream().mapToLong(Worker::started).sum();
  }
}
