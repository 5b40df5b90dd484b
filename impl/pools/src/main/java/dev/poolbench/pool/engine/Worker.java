package dev.poolbench.pool.engine;

import dev.poolbench.internal.Poller;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.control.Control;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a pool thread does: take a task, give it to its runner, and decide when to leave. */
final class Worker implements Runnable {
  // A wake-up is an interrupt that tells a worker blocked on the queue to look at the state and the
  // limits again. It must never reach a task, and never be missed.
  //
  // Never a task: the `idle` permit exists only while the worker waits. A waker holds it while it
  // interrupts, and the worker takes it back, then clears its flag, before it runs anything.
  //
  // Never missed: the worker offers the permit, then reads state and limits; a waker writes them,
  // then tries for the permit. If a second waker has it, that one's interrupt serves for both.

  /** Is told, on a worker's own thread, of the events after which another may be needed. */
  interface Listener {
    /** The worker has counted its task as unfinished. Must not throw, or that task is lost. */
    void workerBecameBusy();

    /** The worker has uncounted itself. */
    void workerRetired(Worker worker);

    /** The worker is still counted, and on the way to its uncaught exception handler. */
    void workerDied(Worker worker, Throwable cause);
  }

  final TaskRunner runner;

  private final SharedState shared;
  private final Listener listener;
  private final Control control;
  private final BlockingQueue<Runnable> queue;
  private final @Nullable UnfinishedTasks unfinished;
  private final Semaphore idle = new Semaphore(0);

  /** Set while the worker runs, so a thread that failed to start as ours is never interrupted. */
  private volatile @Nullable Thread thread;

  private volatile boolean gone;

  private @Nullable Runnable firstTask;

  /** Null for a queue that is not ours. Set before the thread starts. */
  private @Nullable Poller<Runnable> poller;

  /** The thread that the poller is for, until the worker runs. */
  private @Nullable Thread assigned;

  Worker(SharedState shared, Listener listener, PoolHooks hooks, @Nullable Runnable firstTask) {
    this.shared = shared;
    this.listener = listener;
    this.control = shared.control;
    this.queue = shared.queue;
    this.unfinished = shared.unfinished;
    this.firstTask = firstTask;
    runner = new TaskRunner(shared, hooks, listener::workerBecameBusy, firstTask != null);
  }

  /** Tells the queue which thread is this worker's, before that thread can submit anything. */
  void assignTo(Thread unstarted) {
    poller = Poller.of(queue, unstarted);
    assigned = unstarted;
  }

  @Override
  public void run() {
    Thread self = Thread.currentThread();
    thread = self;
    if (poller != null && !self.equals(assigned)) {
      // The factory's thread has handed us on, and its own offers still touch that poller.
      poller = new Poller.Plain<>(queue);
    }
    assigned = null;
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
    runner.run(self, task);
    return true;
  }

  /** While the queue has items, this skips the two atomic steps of going idle. */
  private @Nullable Runnable pollTask() {
    return poller != null && !control.isStopping() && control.workers() <= shared.maxSize()
        ? held(poller.poll())
        : null;
  }

  private @Nullable Runnable firstOrAwaitedTask() {
    Runnable task = firstTask;
    boolean first = task != null;
    if (first) {
      firstTask = null;
    } else {
      runner.becomeIdle();
      task = held(awaitTask());
    }
    // Beside a wait the clock costs little. But with another's queue, every task comes this way.
    if (first || poller != null) {
      runner.readClock();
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
        Runnable task = awaitQueue(limits);
        if (task != null) {
          return task;
        }
        expired = true;
      } catch (InterruptedException woken) {
        expired = false;
      } finally {
        idle.acquireUninterruptibly();
      }
    }
  }

  private @Nullable Runnable awaitQueue(Limits limits) throws InterruptedException {
    boolean mayExpire = control.workers() > limits.keptWhenIdle();
    if (poller != null) {
      return poller.poll(mayExpire ? limits.keepAliveNanos() : Poller.FOREVER);
    }
    return mayExpire ? queue.poll(limits.keepAliveNanos(), TimeUnit.NANOSECONDS) : queue.take();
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
  void wakeIfIdle() {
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
    return self == null ? null : runner.running(self);
  }

  /** The list may hold a worker for a while after this, but none of its tasks or its thread. */
  void markGone() {
    thread = null;
    assigned = null;
    firstTask = null;
    runner.becomeIdle();
    gone = true;
  }

  boolean isGone() {
    return gone;
  }

  boolean runsOnAnyOf(Set<Thread> threads) {
    Thread self = thread;
    return self != null && threads.contains(self);
  }
}
