package dev.poolbench.pool.engine;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.internal.jfr.EventLoader;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.control.Control;
import dev.poolbench.pool.task.SubmittedTask;
import dev.poolbench.pool.task.WrappedTask;
import java.lang.ref.WeakReference;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs one worker's tasks between the pool's hooks, drops the stale ones, and counts them. Only
 * that worker runs tasks here; any thread may read the counts.
 */
final class TaskRunner {
  /** Matches the progress at every 1,024th task. */
  private static final long RENEWAL_MASK = 2047;

  private final SharedState shared;
  private final PoolHooks hooks;
  private final Runnable becameBusy;
  private final Control control;
  private final @Nullable UnfinishedTasks unfinished;
  private final @Nullable StaleTasks staleTasks;

  /** Twice the tasks completed, plus one while a task runs. */
  private final PaddedLong progress = new PaddedLong();

  /**
   * Renewed now and then, by the worker itself. That keeps it away from other workers' cache lines,
   * and young: for a reference that is stored into an old object, G1 takes a full fence.
   */
  private volatile CurrentTaskSlot slot = new CurrentTaskSlot();

  private final RunningTaskReader reader = new RunningTaskReader(progress, () -> slot);

  /**
   * The class of a recent task that is no future, which spares most tasks a look-up. It is weak, so
   * that it keeps no class loader alive.
   */
  private WeakReference<Class<?>> plainClass = new WeakReference<>(null);

  /**
   * Creates the runner of a worker that has yet to start.
   *
   * @param becameBusy called for each task of a pool that grows threads first; it must not throw
   */
  TaskRunner(SharedState shared, PoolHooks hooks, Runnable becameBusy, boolean hasFirstTask) {
    this.shared = shared;
    this.hooks = hooks;
    this.becameBusy = becameBusy;
    this.control = shared.control;
    this.unfinished = shared.unfinished;
    this.staleTasks = shared.staleTasks;
    if (hasFirstTask) {
      // The task is accepted and in no queue, so the pool's counts must find it here.
      progress.setRelease(1);
    }
  }

  /** For a task that {@link UnfinishedTasks} holds, if the pool counts them. */
  void run(Thread self, Runnable task) {
    // A first task is counted as active already, and has been in no queue.
    if (staleTasks != null && !isActive() && staleTasks.isStale(task)) {
      drop(self, staleTasks, task);
      return;
    }
    long running = progress.get() | 1;
    if ((running & RENEWAL_MASK) == RENEWAL_MASK) {
      renew(WrappedTask.unwrap(task).getClass());
    }
    slot.put(task);
    progress.setRelease(running);
    try {
      prepare(self);
      runBetweenHooks(self, task);
    } finally {
      release();
      progress.setRelease(running + 1);
    }
  }

  private void renew(Class<?> type) {
    slot = new CurrentTaskSlot(slot);
    shared.events.noteInService();
    if (!plainClass.refersTo(type) && !Future.class.isAssignableFrom(type)) {
      plainClass = new WeakReference<>(type);
    }
  }

  private void drop(Thread self, StaleTasks stale, Runnable task) {
    slot.forgetStart();
    try {
      prepare(self);
      stale.drop(task);
    } finally {
      release();
    }
  }

  private void prepare(Thread self) {
    if (unfinished != null) {
      becameBusy.run();
    }
    // Drops a wake-up, or a flag that the last task left. We clear, then read the state;
    // shutdownNow writes the state, then interrupts. So if we clear its interrupt, we restore it.
    Thread.interrupted();
    if (!control.isRunning() && (control.isStopping() || shared.interruptsTasks)) {
      self.interrupt();
    }
  }

  private void release() {
    if (unfinished != null) {
      unfinished.release();
    }
  }

  private void runBetweenHooks(Thread self, Runnable task) {
    Runnable own = WrappedTask.unwrap(task);
    hooks.beforeExecute(self, own);
    try {
      runCounted(task, own);
      // Inside the try, because the JDK's pool tells afterExecute of its own failure too.
      hooks.afterExecute(own, null);
    } catch (Throwable failure) {
      hooks.afterExecute(own, failure);
      throw failure;
    }
  }

  private void runCounted(Runnable task, Runnable own) {
    try {
      if (EventLoader.hasRecorder() && shared.events.areOn()) {
        shared.events.run(task, own);
      } else {
        task.run();
      }
    } catch (Throwable failure) {
      shared.counters.failed.increment();
      throw failure;
    }
    if (!plainClass.refersTo(own.getClass())) {
      shared.counters.noteOutcome(own);
    }
  }

  /** Gives the next task an exact start. */
  void readClock() {
    slot.noteStart(progress.get() | 1, System.nanoTime());
  }

  /** For a worker that waits or leaves. One that never started gives up its first task. */
  void becomeIdle() {
    slot.clear();
    progress.setRelease(progress.get() & ~1);
  }

  @Nullable RunningTask running(Thread worker) {
    return reader.read(worker);
  }

  /** Whether the running task is a future from {@code submit} that has its result already. */
  boolean isFinishing() {
    Runnable task = slot.task();
    return task != null && SubmittedTask.hasResult(WrappedTask.unwrap(task));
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
