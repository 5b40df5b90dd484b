package dev.poolbench.pool.control;

import java.util.concurrent.BlockingQueue;
import java.util.function.IntSupplier;

/**
 * Two fields that change under one lock. Each method is one atomic step and needs no further
 * argument, at the price that submitters contend for the lock.
 */
public final class LockControl implements Control {
  // Each change writes one of the two, so reading one needs no lock.
  private volatile RunState state = RunState.RUNNING;

  private volatile int workers;

  @Override
  public RunState state() {
    return state;
  }

  @Override
  public boolean isRunning() {
    return state == RunState.RUNNING;
  }

  @Override
  public int workers() {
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
