package dev.poolbench.pool.engine;

import static dev.poolbench.pool.control.RunState.RUNNING;
import static dev.poolbench.pool.control.RunState.SHUTDOWN;
import static dev.poolbench.pool.control.RunState.STOP;
import static dev.poolbench.pool.control.RunState.TERMINATED;

import dev.poolbench.pool.control.Control;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Admits tasks, starts and replaces workers, and brings a pool to its end. It has no lock. */
public final class Engine implements Worker.Listener {
  // Two invariants, each kept by having both sides of a race write first and read second.
  //
  // A queued task has a worker coming. A submitter queues, then reads the count. Whoever lowers the
  // count then reads the queue. At least one sees the other, and starts a worker.
  //
  // A pool that can terminate does. That takes a shutdown, no workers and, short of STOP, an empty
  // queue. Whoever brings about one of the three then calls tryTerminate, so the last sees all.

  public final WorkerList workers;

  /** Run after the {@code terminated} hook, and before anyone can see TERMINATED. */
  public final TerminationActions tidied = new TerminationActions();

  private final SharedState shared;
  private final PoolHooks pool;
  private final Control control;
  private final BlockingQueue<Runnable> queue;
  private final CountDownLatch termination = new CountDownLatch(1);

  public Engine(SharedState shared, PoolHooks pool) {
    this.shared = shared;
    this.pool = pool;
    this.control = shared.control;
    this.queue = shared.queue;
    this.workers = new WorkerList(control);
  }

  /** Gives a task to a new worker or to the queue. False means that the pool does not have it. */
  public boolean admit(Runnable task) {
    if (control.workers() < shared.owedToNewTask()
        && offerWorker(task, shared.unfinished == null ? shared::coreSize : shared::maxSize)) {
      return true;
    }
    if (control.enqueue(queue, task)) {
      ensureWorkerFor(task);
      return true;
    }
    // A task that was queued and taken back may have been all that kept the pool from terminating.
    tryTerminate();
    return offerWorker(task, shared::maxSize);
  }

  private void ensureWorkerFor(Runnable queued) {
    // Read again after queueing: a worker that left before the offer saw an empty queue.
    if (control.workers() >= shared.owedToBacklog()) {
      return;
    }
    try {
      startWorker(shared::owedToBacklog);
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

  public boolean prestartCoreWorker() {
    return offerWorker(null, shared::coreSize);
  }

  /** Starts a worker if it can, and otherwise sees to any task that was counting on that worker. */
  private boolean offerWorker(@Nullable Runnable firstTask, IntSupplier limit) {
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
  private boolean startWorker(IntSupplier limit) {
    return reserveWorker(null, limit) && launchWorker(null);
  }

  private boolean reserveWorker(@Nullable Runnable firstTask, IntSupplier limit) {
    return wantsWorker(firstTask)
        && control.tryAddWorker(
            () -> Math.min(limit.getAsInt(), Control.MOST_WORKERS),
            firstTask == null ? SHUTDOWN : RUNNING);
  }

  /** A new task needs a running pool, but a backlog still needs workers during SHUTDOWN. */
  private boolean wantsWorker(@Nullable Runnable firstTask) {
    return firstTask == null ? !shared.isOutOfWork() : control.state() == RUNNING;
  }

  /** Gives a counted worker its thread, or uncounts it. */
  private boolean launchWorker(@Nullable Runnable firstTask) {
    UnfinishedTasks holder = firstTask == null ? null : shared.unfinished;
    if (holder != null) {
      holder.hold();
    }
    Worker listed = null;
    boolean started = false;
    try {
      Worker worker = new Worker(shared, this, pool, firstTask);
      Thread thread = pool.threadFactory().newThread(worker);
      // The factory can be slow, and a shutdown that came meanwhile should refuse the task. One
      // that comes after this look finds the worker counted, and waits for it.
      if (thread != null && wantsWorker(firstTask)) {
        if (thread.getState() != Thread.State.NEW) {
          // Starting it would throw too, but only after it had counted towards the largest size.
          throw new IllegalThreadStateException(
              "the thread factory gave a thread that has been started");
        }
        worker.assignTo(thread);
        workers.add(worker);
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
        control.removeWorker();
        if (listed != null) {
          workers.remove(listed);
        }
      }
    }
  }

  @Override
  public void workerRetired(Worker worker) {
    workers.remove(worker);
    try {
      coverBacklog();
    } finally {
      tryTerminate();
    }
  }

  @Override
  public void workerDied(Worker worker, Throwable cause) {
    control.removeWorker();
    workers.remove(worker);
    try {
      startWorker(shared::maxSize);
    } catch (Throwable failure) {
      suppress(failure, cause);
    }
    tryTerminate();
  }

  @Override
  public void workerBecameBusy() {
    if (control.workers() < shared.owedToBacklog()) {
      settle(null);
    }
  }

  private void coverBacklog() {
    // Read after the count fell: a submitter that saw the old count started no worker.
    if (!queue.isEmpty()) {
      startWorker(shared::owedToBacklog);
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
  public void changeLimits(UnaryOperator<Limits> change) {
    Limits before;
    Limits after;
    do {
      before = shared.limits();
      after = change.apply(before);
    } while (!replaceLimits(before, after));

    if (after.core() > before.core()) {
      int wanted = Math.min(after.core() - before.core(), queue.size());
      while (wanted > 0 && !queue.isEmpty() && prestartCoreWorker()) {
        wanted--;
      }
    }
    if (shared.unfinished != null) {
      serveBacklog(shared::owedToBacklog);
    }
  }

  /** Starts a worker for each waiting task, up to a limit that is asked for anew each time. */
  public void serveBacklog(IntSupplier limit) {
    int waiting = queue.size();
    while (waiting > 0 && !queue.isEmpty() && offerWorker(null, limit)) {
      waiting--;
    }
  }

  /** False if the limits are no longer {@code before}. */
  public boolean replaceLimits(Limits before, Limits after) {
    if (!shared.swapLimits(before, after)) {
      return false;
    }

    // A wake-up restarts a worker's keep-alive, so it is sent only when one might leave sooner.
    boolean lowered = after.keptWhenIdle() < before.keptWhenIdle() || after.core() < before.core();
    if (after.keepAliveNanos() < before.keepAliveNanos()
        || control.workers() > (lowered ? after.keptWhenIdle() : after.max())) {
      workers.wakeAllIdle();
    }
    return true;
  }

  public void shutdown() {
    control.advanceTo(SHUTDOWN);
    workers.wakeAllIdle();
    tryTerminate();
  }

  /** Interrupts the running tasks, and those that the shut-down pool has yet to start. */
  public void interruptEveryTask() {
    shared.interruptsTasks = true;
    workers.interruptAll();
  }

  public List<Runnable> shutdownNow() {
    control.advanceTo(STOP);
    workers.interruptAll();
    List<Runnable> unstarted = new ArrayList<>();
    queue.drainTo(unstarted);
    // A delay queue drains only what is due.
    for (Runnable task : queue.toArray(new Runnable[0])) {
      if (queue.remove(task)) {
        unstarted.add(task);
      }
    }
    shared.counters.withdrawn.add(unstarted.size());
    tryTerminate();
    return unstarted;
  }

  public void tryTerminate() {
    if (!shared.isOutOfWork()) {
      return;
    }
    if (!control.tryTidy()) {
      // A worker may have blocked on a task that another took first. Each worker that leaves
      // comes here and wakes the next.
      workers.wakeOne();
      return;
    }
    try {
      pool.terminated();
    } finally {
      tidied.runAll();
      control.advanceTo(TERMINATED);
      termination.countDown();
    }
  }

  public boolean awaitTermination(long nanos) throws InterruptedException {
    return control.state() == TERMINATED
        || (nanos > 0 && termination.await(nanos, TimeUnit.NANOSECONDS));
  }
}
