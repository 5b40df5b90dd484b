package dev.poolbench.pool.control;

import dev.poolbench.internal.PaddedLong;
import java.util.function.IntSupplier;

/**
 * State and count in separate words on separate cache lines. Workers coming and going do not
 * disturb the readers of the state, at the price that no one step can check both.
 */
public final class SplitControl implements Control {
  // A worker being added and a shutdown meet on the count. Tidying first seals a count of zero by
  // CAS, and only then publishes TIDYING. An adder that read the state just before a shutdown
  // either wins the count, and the pool cannot tidy until that worker has gone, or finds it sealed.

  private static final long SEALED = -1;

  private final PaddedLong state = new PaddedLong();
  private final PaddedLong count = new PaddedLong();

  @Override
  public RunState state() {
    return RunState.of((int) state.get());
  }

  @Override
  public boolean isRunning() {
    return state.get() == 0;
  }

  @Override
  public int workers() {
    return (int) Math.max(0, count.get());
  }

  @Override
  public boolean tryAddWorker(IntSupplier limit, RunState latest) {
    while (true) {
      long workers = count.get();
      if (workers == SEALED || workers >= limit.getAsInt() || state().isAfter(latest)) {
        return false;
      }
      if (count.compareAndSet(workers, workers + 1)) {
        return true;
      }
    }
  }

  @Override
  public boolean tryRemoveWorker(IntSupplier floor) {
    while (true) {
      long workers = count.get();
      if (workers <= floor.getAsInt()) {
        return false;
      }
      if (count.compareAndSet(workers, workers - 1)) {
        return true;
      }
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The word never leaves this class.
  public void advanceTo(RunState target) {
    long current = state.get();
    // A plain write could put SHUTDOWN over a racing STOP.
    while (current < target.ordinal() && !state.compareAndSet(current, target.ordinal())) {
      current = state.get();
    }
  }

  @Override
  public boolean tryTidy() {
    if (!count.compareAndSet(0, SEALED)) {
      return false;
    }
    advanceTo(RunState.TIDYING);
    return true;
  }
}
