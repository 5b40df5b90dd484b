package dev.poolbench.pool;

import static dev.poolbench.pool.RunState.RUNNING;
import static dev.poolbench.pool.RunState.SHUTDOWN;
import static dev.poolbench.pool.RunState.STOP;
import static dev.poolbench.pool.RunState.TERMINATED;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Admits tasks, starts and replaces workers, and brings a pool to its end. It has no lock. */
final class Engine {
  // Two invariants, each kept by having both sides of a race write first and read second.
  //
  // A queued task has a worker coming. A submitter queues, then reads the count. Whoever lowers the
  // count then reads the queue. At least one sees the other, and starts a worker.
  //
  // A pool that can terminate does. That takes a shutdown, no workers and, short of STOP, an empty
  // queue. Whoever brings about one of the three then calls tryTerminate, so the last sees them
  // all.

  final ThreadPool pool;
  final Control control;
  final BlockingQueue<Runnable> queue;
  final Roster roster;
  final Tally tally = new Tally();

  /** Null unless the pool grows threads first. */
  final @Nullable Demand demand;

  /** Completed after the {@code terminated} hook, and before anyone can see TERMINATED. */
  final CompletableFuture<@Nullable Void> tidied = new CompletableFuture<>();

  private final AtomicReference<Limits> limits;
  private final CountDownLatch termination = new CountDownLatch(1);

  Engine(ThreadPool pool, Control control, Blueprint blueprint) {
    this.pool = pool;
    this.control = control;
    this.queue = blueprint.queue();
    this.demand = blueprint.growth() == Growth.THREADS_FIRST ? new Demand(queue) : null;
    this.roster = new Roster(control);
    this.limits = new AtomicReference<>(blueprint.limits());
  }

  Limits limits() {
    return requireNonNull(limits.get());
  }

  /** Gives a task to a new worker or to the queue. False means that the pool does not have it. */
  boolean admit(Runnable task) {
    int eager =
        demand == null ? limits().core() : Math.max(limits().core(), upToMax(demand.tasks() + 1));
    if (control.workers() < eager && offerWorker(task, demand == null ? eager : limits().max())) {
      return true;
    }
    if (control.enqueue(queue, task)) {
      ensureWorkerFor(task);
      return true;
    }
    // A task that was queued and taken back may have been all that kept the pool from terminating.
    tryTerminate();
    return offerWorker(task, limits().max());
  }

  /** How many workers there should be, at least, while a task waits in the queue. */
  int owedToBacklog() {
    int owed = Math.max(limits().core(), 1);
    return demand == null ? owed : Math.max(owed, upToMax(demand.tasks()));
  }

  private int upToMax(long workers) {
    return (int) Math.min(workers, limits().max());
  }

  private void ensureWorkerFor(Runnable queued) {
    // Read again after queueing: a worker that left before the offer saw an empty queue.
    int owed = owedToBacklog();
    if (control.workers() >= owed) {
      return;
    }
    try {
      startWorker(null, owed);
    } catch (Throwable failure) {
      // Throwing tells the caller that the task will not run, which is true only if we get it back.
      boolean takenBack = queue.remove(queued);
      settle(failure);
      if (takenBack) {
        throw failure;
      }
    }
    tryTerminate();
  }

  boolean prestartCoreWorker() {
    return offerWorker(null, limits().core());
  }

  /** Starts a worker if it can, and otherwise sees to any task that was counting on that worker. */
  private boolean offerWorker(@Nullable Runnable firstTask, int limit) {
    if (!reserveWorker(firstTask, limit)) {
      return false;
    }
    try {
      if (launchWorker(firstTask)) {
        return true;
      }
    } catch (Throwable failure) {
      settle(failure);
      throw failure;
    }
    settle(null);
    return false;
  }

  /**
   * Starts a worker if it can. The caller must go on to tryTerminate, as the count may have fallen.
   */
  private boolean startWorker(@Nullable Runnable firstTask, int limit) {
    return reserveWorker(firstTask, limit) && launchWorker(firstTask);
  }

  private boolean reserveWorker(@Nullable Runnable firstTask, int limit) {
    return wantsWorker(firstTask)
        && control.tryAddWorker(
            Math.min(limit, Control.MOST_WORKERS), firstTask == null ? SHUTDOWN : RUNNING);
  }

  /** A new task needs a running pool, but a backlog still needs workers during SHUTDOWN. */
  private boolean wantsWorker(@Nullable Runnable firstTask) {
    return firstTask == null ? !isOutOfWork() : control.state() == RUNNING;
  }

  /** Gives a counted worker its thread, or uncounts it. */
  private boolean launchWorker(@Nullable Runnable firstTask) {
    Demand holder = firstTask == null ? null : demand;
    if (holder != null) {
      holder.hold();
    }
    Worker listed = null;
    boolean started = false;
    try {
      Worker worker = new Worker(this, firstTask);
      Thread thread = pool.getThreadFactory().newThread(worker);
      // The factory can be slow, and a shutdown that came meanwhile should refuse the task. One
      // that comes after this look finds the worker counted, and waits for it.
      if (thread != null && wantsWorker(firstTask)) {
        roster.add(worker);
        listed = worker;
        thread.start();
        started = true;
      }
      return started;
    } finally {
      if (!started) {
        if (holder != null) {
          holder.release();
        }
        control.tryRemoveWorker(0);
        if (listed != null) {
          roster.remove(listed);
        }
      }
    }
  }

  /** Called by a worker that has uncounted itself. */
  void workerRetired(Worker worker) {
    roster.remove(worker);
    try {
      coverBacklog();
    } finally {
      tryTerminate();
    }
  }

  /** Called by a worker that is still counted, on the way to its uncaught exception handler. */
  void workerDied(Worker worker, Throwable cause) {
    control.tryRemoveWorker(0);
    roster.remove(worker);
    try {
      startWorker(null, limits().max());
    } catch (Throwable failure) {
      suppress(failure, cause);
    }
    tryTerminate();
  }

  /**
   * Called by a worker that has counted its task in the demand. Never throws, or that task would be
   * lost.
   */
  void workerBecameBusy() {
    if (control.workers() < owedToBacklog()) {
      settle(null);
    }
  }

  private void coverBacklog() {
    // Read after the count fell: a submitter that saw the old count started no worker.
    if (!queue.isEmpty()) {
      startWorker(null, owedToBacklog());
    }
  }

  /**
   * Restores both invariants after a worker was counted but never ran. It tries once: a factory
   * that keeps failing leaves the backlog to the next submitter.
   */
  private void settle(@Nullable Throwable cause) {
    try {
      coverBacklog();
    } catch (Throwable failure) {
      suppress(failure, cause);
    }
    tryTerminate();
  }

  private static void suppress(Throwable failure, @Nullable Throwable cause) {
    if (cause != null && cause != failure) {
      cause.addSuppressed(failure);
    }
  }

  /** Applies a change atomically. If the change throws, nothing has changed. */
  void changeLimits(UnaryOperator<Limits> change) {
    Limits before;
    Limits after;
    do {
      before = limits();
      after = change.apply(before);
    } while (!replaceLimits(before, after));

    if (after.core() > before.core()) {
      int wanted = Math.min(after.core() - before.core(), queue.size());
      while (wanted > 0 && !queue.isEmpty() && prestartCoreWorker()) {
        wanted--;
      }
    }
    if (demand != null) {
      serveBacklog(owedToBacklog());
    }
  }

  /** Starts a worker for each waiting task, up to a limit. */
  void serveBacklog(int limit) {
    int waiting = queue.size();
    while (waiting > 0 && !queue.isEmpty() && offerWorker(null, limit)) {
      waiting--;
    }
  }

  /** False if the limits are no longer {@code before}. */
  boolean replaceLimits(Limits before, Limits after) {
    if (!limits.compareAndSet(before, after)) {
      return false;
    }

    // A nudge restarts a worker's keep-alive, so it is sent only when one might leave sooner.
    boolean lowered = after.keptWhenIdle() < before.keptWhenIdle() || after.core() < before.core();
    if (after.keepAliveNanos() < before.keepAliveNanos()
        || control.workers() > (lowered ? after.keptWhenIdle() : after.max())) {
      roster.nudgeAllIdle();
    }
    return true;
  }

  void shutdown() {
    control.advanceTo(SHUTDOWN);
    roster.nudgeAllIdle();
    tryTerminate();
  }

  List<Runnable> shutdownNow() {
    control.advanceTo(STOP);
    roster.interruptAll();
    List<Runnable> unstarted = new ArrayList<>();
    queue.drainTo(unstarted);
    // A delay queue drains only what is due.
    for (Runnable task : queue.toArray(new Runnable[0])) {
      if (queue.remove(task)) {
        unstarted.add(task);
      }
    }
    tally.withdrawn.add(unstarted.size());
    tryTerminate();
    return unstarted;
  }

  /** Whether the pool will never again have a task for a worker. */
  boolean isOutOfWork() {
    // The state first: once it is past RUNNING, whatever is queued later is taken back.
    RunState state = control.state();
    return state != RUNNING && (state != SHUTDOWN || queue.isEmpty());
  }

  void tryTerminate() {
    if (!isOutOfWork()) {
      return;
    }
    if (!control.tryTidy()) {
      // A worker may have blocked on a task that another took first. Each worker that leaves
      // comes here and wakes the next.
      roster.nudgeOneIdle();
      return;
    }
    try {
      pool.terminated();
    } finally {
      tidied.complete(null);
      control.advanceTo(TERMINATED);
      termination.countDown();
    }
  }

  boolean awaitTermination(long nanos) throws InterruptedException {
    return control.state() == TERMINATED
        || (nanos > 0 && termination.await(nanos, TimeUnit.NANOSECONDS));
  }
}
