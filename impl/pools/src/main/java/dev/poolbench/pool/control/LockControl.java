package dev.poolbench.pool.control;

import java.util.concurrent.BlockingQueue;
import java.util.function.IntSupplier;

/**
 * Two fields under one lock. Each method is one atomic step and needs no further argument, at the
 * price that submitters and workers all contend for the lock.
 */
public final class LockControl implements Control {
  // Written under the lock. Volatile only for the monitors' glances.
  private volatile RunState state = RunState.RUNNING;

  private volatile int workers;

  @Override
  public synchronized RunState state() {
    return state;
  }

  @Override
  public synchronized int workers() {
    return workers;
  }

  @Override
  public RunState glanceAtState() {
    return state;
  }

  @Override
  public int glanceAtWorkers() {
    return workers;
  }

  @Override
  public synchronized boolean tryAddWorker(IntSupplier limit, RunState latest) {
    if (state.isAfter(latest) || workers >= limit.getAsInt()) {
      return false;
    }
    workers++;
    return true;
  }

  @Override
  public synchronized boolean tryRemoveWorker(IntSupplier floor) {
    if (workers <= floor.getAsInt()) {
      return false;
    }
    workers--;
    return true;
  }

  @Override
  public synchronized void advanceTo(RunState target) {
    if (state.isBefore(target)) {
      state = target;
    }
  }

  @Override
  public synchronized boolean tryTidy() {
    if (workers > 0 || state.isAfter(RunState.STOP)) {
      return false;
    }
    state = RunState.TIDYING;
    return true;
  }

  /** No shutdown can come between the check and the offer, so no task is ever taken back. */
  @Override
  public synchronized boolean enqueue(BlockingQueue<Runnable> queue, Runnable task) {
    return state == RunState.RUNNING && queue.offer(task);
  }
}
