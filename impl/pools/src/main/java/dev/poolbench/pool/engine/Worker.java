package dev.poolbench.pool.engine;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.internal.Poller;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.control.Control;
import dev.poolbench.pool.control.RunState;
import dev.poolbench.pool.task.SubmittedTask;
import dev.poolbench.pool.task.TaskEvents;
import dev.poolbench.pool.task.WrappedTask;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a pool thread does: take a task, run it, and decide when to leave. */
final class Worker implements Runnable {
  // A nudge is an interrupt that tells a worker blocked on the queue to look at the state and the
  // limits again. It must never reach a task, and never be missed.
  //
  // Never a task: the `idle` permit exists only while the worker waits. A nudger holds it while it
  // interrupts, and the worker takes it back, then clears its flag, before it runs anything.
  //
  // Never missed: the worker offers the permit, then reads state and limits; a nudger writes them,
  // then tries for the permit. If a second nudger has it, that one's interrupt serves for both.

  /** Is told, on a worker's own thread, of the events after which another may be needed. */
  interface Listener {
    /** The worker has counted its task as unfinished. Must not throw, or that task is lost. */
    void workerBecameBusy();

    /** The worker has uncounted itself. */
    void workerRetired(Worker worker);

    /** The worker is still counted, and on the way to its uncaught exception handler. */
    void workerDied(Worker worker, Throwable cause);
  }

  /** Matches the progress at every 1,024th task. */
  private static final long DESK_MASK = 2047;

  private final SharedState shared;
  private final Listener listener;
  private final Callbacks pool;
  private final Control control;
  private final BlockingQueue<Runnable> queue;
  private final @Nullable Poller<Runnable> poller;
  private final @Nullable UnfinishedTasks unfinished;
  private final @Nullable StaleTasks staleTasks;
  private final Semaphore idle = new Semaphore(0);

  /** Twice the tasks completed, plus one while a task runs. Only this worker writes it. */
  private final PaddedLong progress = new PaddedLong();

  /**
   * Renewed now and then, by the worker itself. That keeps it away from other workers' cache lines,
   * and young: for a reference that is stored into an old object, G1 takes a full fence.
   */
  private volatile Desk desk = new Desk();

  private final Observer observer = new Observer(progress, () -> desk);

  /** Set while the worker runs, so a thread that failed to start as ours is never interrupted. */
  private volatile @Nullable Thread thread;

  private volatile boolean gone;

  private @Nullable Runnable firstTask;

  Worker(SharedState shared, Listener listener, Callbacks pool, @Nullable Runnable firstTask) {
    this.shared = shared;
    this.listener = listener;
    this.pool = pool;
    this.control = shared.control;
    this.queue = shared.queue;
    this.poller = Poller.of(queue);
    this.unfinished = shared.unfinished;
    this.staleTasks = shared.staleTasks;
    this.firstTask = firstTask;
    if (firstTask != null) {
      // The task is accepted and in no queue, so the pool's counts must find it here.
      progress.setRelease(1);
    }
  }

  @Override
  public void run() {
    Thread self = Thread.currentThread();
    thread = self;
    try {
      shared.events.workerStarted(self);
      while (runOneTask(self)) {
        // One call a task, so that no local keeps a finished task alive while we wait.
      }
    } catch (Throwable failure) {
      listener.workerDied(this, failure);
      throw failure;
    }
    listener.workerRetired(this);
  }

  private boolean runOneTask(Thread self) {
    Runnable task = firstTask == null ? pollTask() : null;
    if (task == null) {
      task = firstOrAwaitedTask();
      if (task == null) {
        return false;
      }
    }
    // A first task is counted as active already, and has been in no queue.
    if (staleTasks != null && !isActive() && staleTasks.isStale(task)) {
      drop(self, staleTasks, task);
      return true;
    }
    long running = progress.get() | 1;
    if ((running & DESK_MASK) == DESK_MASK) {
      desk = new Desk(desk);
    }
    desk.put(task);
    progress.setRelease(running);
    try {
      if (unfinished != null) {
        listener.workerBecameBusy();
      }
      resetInterrupt(self);
      runBetweenHooks(self, task);
    } finally {
      if (unfinished != null) {
        unfinished.release();
      }
      progress.setRelease(running + 1);
    }
    return true;
  }

  private void drop(Thread self, StaleTasks stale, Runnable task) {
    desk.forgetStart();
    try {
      if (unfinished != null) {
        listener.workerBecameBusy();
      }
      resetInterrupt(self);
      stale.drop(task);
    } finally {
      if (unfinished != null) {
        unfinished.release();
      }
    }
  }

  private void resetInterrupt(Thread self) {
    // Drops a nudge, or a flag that the last task left. We clear, then read the state; shutdownNow
    // writes the state, then interrupts. So an interrupt of its that we clear, we also restore.
    Thread.interrupted();
    if (isStopping()) {
      self.interrupt();
    }
  }

  private boolean isStopping() {
    return !control.isRunning() && control.state().isAfter(RunState.SHUTDOWN);
  }

  private void runBetweenHooks(Thread self, Runnable task) {
    Runnable own = WrappedTask.unwrap(task);
    pool.beforeExecute(self, own);
    try {
      runCounted(task, own);
      // Inside the try, because the JDK's pool tells afterExecute of its own failure too.
      pool.afterExecute(own, null);
    } catch (Throwable failure) {
      pool.afterExecute(own, failure);
      throw failure;
    }
  }

  private void runCounted(Runnable task, Runnable own) {
    try {
      if (TaskEvents.hasRecorder() && shared.events.areOn()) {
        shared.events.run(task, own);
      } else {
        task.run();
      }
    } catch (Throwable failure) {
      shared.counters.failed.increment();
      throw failure;
    }
    shared.counters.noteOutcome(own);
  }

  /** While the queue has items, this skips the two atomic steps of going idle. */
  private @Nullable Runnable pollTask() {
    return poller != null && !isStopping() && control.workers() <= shared.maxSize()
        ? held(poller.poll())
        : null;
  }

  private @Nullable Runnable firstOrAwaitedTask() {
    Runnable task = firstTask;
    boolean first = task != null;
    if (first) {
      firstTask = null;
    } else {
      desk.clear();
      task = held(awaitTask());
    }
    // Beside a wait the clock costs little. But with another's queue, every task comes this way.
    if (first || poller != null) {
      desk.noteStart(progress.get() | 1, System.nanoTime());
    }
    return task;
  }

  private @Nullable Runnable held(@Nullable Runnable taken) {
    if (taken != null && unfinished != null) {
      unfinished.hold();
    }
    return taken;
  }

  /** The next task, or null once this worker has been uncounted. */
  private @Nullable Runnable awaitTask() {
    boolean expired = false;
    while (true) {
      idle.release();
      try {
        if (tryRetire(expired)) {
          return null;
        }
        Limits limits = shared.limits();
        Runnable task =
            control.workers() > limits.keptWhenIdle()
                ? queue.poll(limits.keepAliveNanos(), TimeUnit.NANOSECONDS)
                : queue.take();
        if (task != null) {
          return task;
        }
        expired = true;
      } catch (InterruptedException nudged) {
        expired = false;
      } finally {
        idle.acquireUninterruptibly();
      }
    }
  }

  private boolean tryRetire(boolean expired) {
    if (shared.isOutOfWork()) {
      control.removeWorker();
      return true;
    }
    if (expired) {
      // A task can still be queued right after this look. Engine.workerRetired closes that race.
      return control.tryRemoveWorker(shared::keptAfterExpiry);
    }
    return control.workers() > shared.maxSize() && control.tryRemoveWorker(shared::maxSize);
  }

  /** Interrupts this worker if it is waiting for a task. */
  void nudgeIfIdle() {
    // Not tryAcquire, which Fray wrongly takes to be interruptible.
    if (idle.drainPermits() == 0) {
      return;
    }
    try {
      interrupt();
    } finally {
      idle.release();
    }
  }

  /** Does nothing to a worker that has yet to run: it will read the state before any task. */
  void interrupt() {
    Thread running = thread;
    if (running != null) {
      running.interrupt();
    }
  }

  @Nullable RunningTask running() {
    Thread self = thread;
    return self == null ? null : observer.look(self);
  }

  /** The roster may hold a worker for a while after this, but none of its tasks or its thread. */
  void markGone() {
    thread = null;
    firstTask = null;
    desk.clear();
    // A worker that never started gives up its first task.
    progress.setRelease(progress.get() & ~1);
    gone = true;
  }

  boolean isGone() {
    return gone;
  }

  /** Whoever has seen the future of {@code submit} end takes its worker for free, and so do we. */
  boolean hasUnfinishedTask() {
    if (!isActive()) {
      return false;
    }
    Runnable task = desk.task();
    return task == null || !SubmittedTask.hasResult(WrappedTask.unwrap(task));
  }

  boolean runsOnAnyOf(Set<Thread> threads) {
    Thread self = thread;
    return self != null && threads.contains(self);
  }

  boolean isActive() {
    return (progress.get() & 1) == 1;
  }

  long completed() {
    return progress.get() / 2;
  }

  long started() {
    return (progress.get() + 1) / 2;
  }
}
