package dev.poolbench.pool.engine;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.poolbench.pool.queue.HandOffQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Admits a task that found the queue full, unless all workers are taken too. A burst fills a short
 * queue faster than idle workers wake, so its submitter waits here for one of them to make room.
 */
public final class FullQueueAdmission {
  // A task is refused only if, at one instant, the queue was full and every worker was taken.
  // Neither can be read together with the other, so each round has three steps:
  //
  //   1. count the completed tasks, and then look for a free worker;
  //   2. try to admit the task;
  //   3. look for a free worker again, and then count the completed tasks again.
  //
  // A worker that is taken can become free and taken again only by completing a task. So if neither
  // look finds a free worker, and the count stands still, none was free while step 2 failed.
  // Without step 1, a free worker could take a task right after step 2, and look busy beside the
  // room that it has made. Without step 3, a worker could end its task right after step 1.
  //
  // The wait is short, because a queued task has a worker coming. The task enters only by the usual
  // offer, so the queue's bound and its order hold.

  private static final int SPINS = 32;
  private static final long PAUSE_NANOS = MICROSECONDS.toNanos(100);

  /**
   * A thread factory or a listener can hold up a free worker for ever, so we give up after a second
   * or two. Rounds are counted, since a clock would also run through a pause of the whole JVM.
   */
  private static final int MOST_ROUNDS = 10_000;

  /** A decorator or a hook may work on after the future has ended, and gets about 15 ms. */
  private static final int FINISHING_ROUNDS = SPINS + 100;

  private final SharedState shared;
  private final Engine engine;

  /** A worker that submits from a hook may wait here itself, and then makes room for nobody. */
  private final Set<Thread> waiting = ConcurrentHashMap.newKeySet();

  public FullQueueAdmission(SharedState shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
  }

  /** False means that the pool does not have the task. */
  public boolean admit(Runnable task) {
    Thread self = Thread.currentThread();
    boolean listed = false;
    boolean interrupted = false;
    // With no queue, a caller that has just seen its task end, by any means, would race the worker.
    boolean owesAPause = shared.queue instanceof HandOffQueue;
    try {
      for (int round = 0; round < MOST_ROUNDS && shared.control.isRunning(); round++) {
        long completed = engine.workers.completed();
        boolean hadFreeWorker = hasFreeWorker(round);
        if (engine.admit(task)) {
          return true;
        }
        boolean hasFree = hasFreeWorker(round);
        boolean wasFull = !hadFreeWorker && !hasFree && engine.workers.completed() == completed;
        if (wasFull && !owesAPause) {
          return false;
        }
        if (wasFull || (hasFree && round >= SPINS)) {
          owesAPause &= !wasFull;
          listed = listed || waiting.add(self);
          interrupted |= Thread.interrupted();
          LockSupport.parkNanos(this, PAUSE_NANOS);
        }
      }
      return false;
    } finally {
      if (listed) {
        waiting.remove(self);
      }
      if (interrupted) {
        self.interrupt();
      }
    }
  }

  /** A worker that is counted, and not yet listed, is free until it shows otherwise. */
  private boolean hasFreeWorker(int round) {
    long taken = engine.workers.workers().filter(worker -> isTaken(worker, round)).count();
    return taken < Math.min(shared.control.workers(), shared.maxSize());
  }

  /** Whoever has seen a future end takes its worker for free, and for a while so do we. */
  private boolean isTaken(Worker worker, int round) {
    TaskRunner runner = worker.runner;
    return (runner.isActive() && (round >= FINISHING_ROUNDS || !runner.isFinishing()))
        || worker.runsOnAnyOf(waiting);
  }
}
