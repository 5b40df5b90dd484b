package dev.poolbench.pool.engine;

import static java.util.Objects.requireNonNull;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.control.Control;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pool's workers and their totals. It takes no lock, and a change takes constant time on average.
 */
public final class WorkerList {
  // The list is immutable, and a new worker goes in front. A worker that leaves is only marked. It
  // is dropped when it comes to the front, or when the marked ones outnumber the others.
  //
  // A worker's completed tasks move to `completedByDropped` in the same step that drops it, so each
  // version counts them once and the total never falls.

  private record Node(Worker worker, @Nullable Node next) {}

  /**
   * One state of the list.
   *
   * @param length the workers in the list, marked or not
   * @param present the workers that have been added and not removed
   */
  private record Version(
      @Nullable Node first, int length, int present, int largest, long completedByDropped) {
    Stream<Worker> workers() {
      return Stream.iterate(first, Objects::nonNull, Node::next).map(Node::worker);
    }
  }

  private final AtomicReference<Version> version =
      new AtomicReference<>(new Version(null, 0, 0, 0, 0));
  private final Control control;

  WorkerList(Control control) {
    this.control = control;
  }

  private Version version() {
    return requireNonNull(version.get());
  }

  void add(Worker worker) {
    version.updateAndGet(
        old ->
            new Version(
                new Node(worker, old.first),
                old.length + 1,
                old.present + 1,
                Math.max(old.largest, size(old.present + 1)),
                old.completedByDropped));
  }

  void remove(Worker worker) {
    worker.markGone();
    version.updateAndGet(WorkerList::withOneFewer);
  }

  private static Version withOneFewer(Version old) {
    int present = old.present - 1;
    boolean dropAll = old.length > 2 * present;
    int length = old.length;
    long completed = old.completedByDropped;
    Node kept = null;
    Node rest = old.first;
    for (; rest != null; rest = rest.next) {
      if (rest.worker.isGone()) {
        length--;
        completed += rest.worker.runner.completed();
      } else if (dropAll) {
        kept = new Node(rest.worker, kept);
      } else {
        break;
      }
    }
    return new Version(dropAll ? kept : rest, length, present, old.largest, completed);
  }

  /** In no particular order. */
  Stream<Worker> workers() {
    return version().workers().filter(worker -> !worker.isGone());
  }

  /** Interrupts every worker, busy or not. */
  void interruptAll() {
    workers().forEach(Worker::interrupt);
  }

  /** Makes every idle worker look at the state and the limits again. */
  void wakeAllIdle() {
    workers().forEach(Worker::wakeIfIdle);
  }

  /** Makes sure that some worker will look at the state again. One that is not idle does anyway. */
  void wakeOne() {
    workers().findFirst().ifPresent(Worker::wakeIfIdle);
  }

  public int size() {
    return size(version().present);
  }

  /**
   * A leaving worker is uncounted a moment before it is removed, and must not show beside its
   * successor.
   */
  private int size(int present) {
    return Math.min(present, control.workers());
  }

  public int largest() {
    return version().largest;
  }

  public int active() {
    return (int) workers().filter(worker -> worker.runner.isActive()).count();
  }

  /** Oldest first. */
  public List<RunningTask> running() {
    return workers()
        .flatMap(worker -> Stream.ofNullable(worker.running()))
        .sorted(Comparator.comparing(RunningTask::age).reversed())
        .toList();
  }

  public long completed() {
    Version now = version();
    return now.completedByDropped
        + now.workers().mapToLong(worker -> worker.runner.completed()).sum();
  }

  /** Tasks completed or running. */
  public long started() {
    Version now = version();
    return now.completedByDropped
        + now.workers().mapToLong(worker -> worker.runner.started()).sum();
  }
}
