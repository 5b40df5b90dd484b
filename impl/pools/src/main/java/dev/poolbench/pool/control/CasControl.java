package dev.poolbench.pool.control;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;

/**
 * State and count in one int, the ctl word: the state in the top 3 bits, the count in the low 29.
 * One CAS checks both, at the price that a change to either makes a CAS on the other retry.
 */
public final class CasControl implements Control {
  private static final int COUNT_BITS = 29;

  private static final AtomicIntegerFieldUpdater<CasControl> CTL =
      AtomicIntegerFieldUpdater.newUpdater(CasControl.class, "ctl");

  /** Not an atomic object, since each task reads it six times and each hop shows. */
  private volatile int ctl = pack(RunState.RUNNING, 0);

  @Override
  public RunState state() {
    return stateOf(ctl);
  }

  @Override
  public boolean isRunning() {
    return ctl >>> COUNT_BITS == 0;
  }

  @Override
  public int workers() {
    return workersOf(ctl);
  }

  @Override
  public boolean tryAddWorker(IntSupplier limit, RunState latest) {
    while (true) {
      int word = ctl;
      if (stateOf(word).isAfter(latest) || workersOf(word) >= limit.getAsInt()) {
        return false;
      }
      // Losing says only that the word changed. There may still be room, or the pool may have shut
      // down, so both checks are made again.
      if (CTL.compareAndSet(this, word, word + 1)) {
        return true;
      }
    }
  }

  @Override
  public boolean tryRemoveWorker(IntSupplier floor) {
    while (true) {
      int word = ctl;
      if (workersOf(word) <= floor.getAsInt()) {
        return false;
      }
      // Workers that expire together each see the others' exits, so they stop at the floor.
      if (CTL.compareAndSet(this, word, word - 1)) {
        return true;
      }
    }
  }

  @Override
  public void advanceTo(RunState target) {
    CTL.updateAndGet(
        this, word -> stateOf(word).isBefore(target) ? pack(target, workersOf(word)) : word);
  }

  @Override
  public boolean tryTidy() {
    while (true) {
      int word = ctl;
      if (workersOf(word) > 0 || stateOf(word).isAfter(RunState.STOP)) {
        return false;
      }
      // Fails if a worker has been added or another thread is tidying.
      if (CTL.compareAndSet(this, word, pack(RunState.TIDYING, 0))) {
        return true;
      }
    }
  }

  @SuppressWarnings("EnumOrdinal") // The word never leaves this class.
  private static int pack(RunState state, int workers) {
    return state.ordinal() << COUNT_BITS | workers;
  }

  private static RunState stateOf(int word) {
    return RunState.of(word >>> COUNT_BITS);
  }

  private static int workersOf(int word) {
    return word & MOST_WORKERS;
  }
}
