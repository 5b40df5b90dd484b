package dev.poolbench.pool.engine;

import static dev.poolbench.pool.control.RunState.RUNNING;
import static dev.poolbench.pool.control.RunState.SHUTDOWN;

import dev.poolbench.pool.control.Control;
import dev.poolbench.pool.control.RunState;
import dev.poolbench.pool.jfr.TaskEvents;
import dev.poolbench.pool.task.Expiry;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** What submitters and workers both read, and how many workers it calls for. It starts none. */
public final class SharedState {
  private static final AtomicReferenceFieldUpdater<SharedState, Limits> LIMITS =
      AtomicReferenceFieldUpdater.newUpdater(SharedState.class, Limits.class, "limits");

  public final Control control;
  public final BlockingQueue<Runnable> queue;
  public final TaskCounters counters = new TaskCounters();
  public final TaskEvents events;

  /** Null unless the pool grows threads first. */
  final @Nullable UnfinishedTasks unfinished;

  /** Null unless the pool has a longest wait. */
  public final @Nullable StaleTasks staleTasks;

  /** Set only after a shutdown: the queue is still worked off, but tasks start interrupted. */
  volatile boolean interruptsTasks;

  private volatile Limits limits;

  public SharedState(
      Control control,
      BlockingQueue<Runnable> queue,
      Limits limits,
      boolean threadsFirst,
      @Nullable Expiry expiry) {
    this.control = control;
    this.queue = queue;
    this.limits = limits;
    this.events = new TaskEvents(queue);
    this.staleTasks = expiry == null ? null : new StaleTasks(expiry, queue, counters, events);
    this.unfinished = threadsFirst ? new UnfinishedTasks(queue) : null;
  }

  public Limits limits() {
    return limits;
  }

  boolean swapLimits(Limits before, Limits after) {
    return LIMITS.compareAndSet(this, before, after);
  }

  public int coreSize() {
    return limits.core();
  }

  public int maxSize() {
    return limits.max();
  }

  /** Below this many workers, a new task gets a worker of its own and is not queued. */
  int owedToNewTask() {
    return unfinished == null ? coreSize() : Math.max(coreSize(), upToMax(unfinished.count() + 1));
  }

  /** How many workers there should be, at least, while a task waits in the queue. */
  public int owedToBacklog() {
    int owed = Math.max(coreSize(), 1);
    return unfinished == null ? owed : Math.max(owed, upToMax(unfinished.count()));
  }

  /** How many workers must be left when one retires at the end of its keep-alive time. */
  int keptAfterExpiry() {
    return queue.isEmpty() ? limits.keptWhenIdle() : owedToBacklog();
  }

  private int upToMax(long workers) {
    return (int) Math.min(workers, maxSize());
  }

  /** Whether the pool will never again have a task for a worker. */
  boolean isOutOfWork() {
    // The state first: once it is past RUNNING, whatever is queued later is taken back.
    RunState state = control.state();
    return state != RUNNING && (state != SHUTDOWN || queue.isEmpty());
  }
}
