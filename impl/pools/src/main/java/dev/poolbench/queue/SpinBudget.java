package dev.poolbench.queue;

import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spins for an item only while spinning has recently paid. Used by one thread at a time: the
 * searcher of {@link Waiters}.
 */
final class SpinBudget {
  // An account of CPU time. Spinning draws on it, and each spin that finds an item pays in what
  // parking would have cost. Once it is empty, spinning stops, and each wait adds a small allowance
  // until there is enough for another trial. A long burst pays for one spin, since whoever waits
  // for its end often sends the next. So, over any long run,
  //
  //   time spun <= waits that found an item * PARK_COST_NANOS + other waits * ALLOWANCE_NANOS
  //                + long bursts * LONGEST_SPIN_NANOS.

  /** Outlasts the wake-up of a parked producer, so that a request and its reply can lock step. */
  private static final long LONGEST_SPIN_NANOS = 50_000;

  /** A low estimate of the CPU time in one park and unpark. */
  private static final long PARK_COST_NANOS = 8_000;

  /** Later than a producer on another CPU would answer, and sooner than a parked one wakes. */
  private static final long YIELD_AFTER_NANOS = 8_000;

  private static final int ATTEMPTS_PER_CLOCK_READ = 8;

  /** A few microseconds, in which a busy producer fills many cache lines. */
  private static final int HEAD_START_PAUSES = 200;

  private static final long ALLOWANCE_NANOS = 500;
  private static final long TRIAL_NANOS = 3 * LONGEST_SPIN_NANOS;
  private static final long MOST_SAVED_NANOS = 10 * LONGEST_SPIN_NANOS;

  static final int LONG_BURST = 512;

  private final LongSupplier progress;
  private long progressAtLastLook;
  private volatile boolean allowed = Backoff.MULTIPLE_CPUS;
  private boolean solvent;
  private boolean streaming;
  private long balanceNanos;

  SpinBudget(LongSupplier progress) {
    this.progress = progress;
  }

  void allow(boolean spinning) {
    allowed = spinning && Backoff.MULTIPLE_CPUS;
  }

  /**
   * Makes one attempt, for a consumer that has just run dry. If the last such attempt found several
   * items, a producer is streaming, and it gets a head start first: a consumer at its heels would
   * take its cache line away for every item.
   */
  <T> @Nullable T afterHeadStart(Supplier<@Nullable T> attempt, BooleanSupplier more) {
    if (streaming && allowed) {
      Backoff.pause(HEAD_START_PAUSES);
    }
    T result = attempt.get();
    streaming = result != null && more.getAsBoolean();
    return result;
  }

  /** Repeats an attempt briefly, or not at all. Null if it never succeeded. */
  @SuppressWarnings("ThreadPriorityCheck")
  <T> @Nullable T spin(Supplier<@Nullable T> attempt, long timeoutNanos) {
    if (!allowed) {
      return null;
    }
    if (!solvent && !paidByLongBurst()) {
      balanceNanos += ALLOWANCE_NANOS;
      solvent = balanceNanos >= TRIAL_NANOS;
      return null;
    }
    long limitNanos = Math.min(timeoutNanos, LONGEST_SPIN_NANOS);
    long start = System.nanoTime();
    long spunNanos = 0;
    boolean yielded = false;
    T result = null;
    do {
      if (!yielded && spunNanos > YIELD_AFTER_NANOS) {
        // The scheduler may have put the producer on our CPU, where it waits for the spin to end.
        Thread.yield();
        yielded = true;
      }
      for (int i = 0; i < ATTEMPTS_PER_CLOCK_READ && result == null; i++) {
        Thread.onSpinWait();
        result = attempt.get();
      }
      spunNanos = System.nanoTime() - start;
    } while (result == null && spunNanos < limitNanos);

    // Time beyond the limit was spent descheduled, not spinning.
    long gainNanos =
        (result == null ? 0 : PARK_COST_NANOS) - Math.min(spunNanos, LONGEST_SPIN_NANOS);
    balanceNanos = Math.min(balanceNanos + gainNanos, MOST_SAVED_NANOS);
    solvent = balanceNanos > 0;
    return result;
  }

  private boolean paidByLongBurst() {
    long items = progress.getAsLong() - progressAtLastLook;
    progressAtLastLook += items;
    if (items < LONG_BURST) {
      return false;
    }
    balanceNanos += LONGEST_SPIN_NANOS;
    return true;
  }
}
