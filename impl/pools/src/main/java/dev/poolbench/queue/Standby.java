package dev.poolbench.queue;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Has a woken searcher of {@link Waiters} nap while it could only take a CPU from another consumer.
 * Nobody else is woken meanwhile, so a burst of short items does not wake every worker in turn.
 * Used by the searcher alone, but for {@link #noteParking}.
 */
final class Standby {
  // A consumer that is awake may be blocked in a task, and only its progress tells. So the searcher
  // naps only while items leave quickly, and never for long. One nap without progress ends that for
  // later searchers too, until items leave quickly again.

  /** With a longer time for each item, a wake-up costs little beside it. */
  private static final long SHORT_ITEM_NANOS = 20_000;

  /** Progress shows in steps. */
  private static final int ITEMS_TO_JUDGE_BY = 2 * SlotRange.SLOTS_PER_REPORT;

  /** Bounds the time for which a CPU idles, if some consumers block while the others keep up. */
  private static final long LONGEST_NANOS = 4_000_000;

  private final int cpus;
  private final LongSupplier progress;
  private final LongSupplier clock;
  private final Runnable nap;

  /** Consumers that were woken and have not parked again. Some may be blocked, or gone. */
  private final AtomicInteger awake = new AtomicInteger();

  private volatile boolean allowed = true;
  private boolean itemsAreShort = true;
  private long lastProgress;
  private long lastNanos;

  Standby(LongSupplier progress) {
    this(Runtime.getRuntime().availableProcessors(), progress, System::nanoTime, Backoff::nap);
  }

  Standby(int cpus, LongSupplier progress, LongSupplier clock, Runnable nap) {
    this.cpus = cpus;
    this.progress = progress;
    this.clock = clock;
    this.nap = nap;
    lastNanos = clock.getAsLong();
  }

  void allow(boolean napping) {
    allowed = napping;
  }

  void noteParking() {
    awake.updateAndGet(count -> Math.max(0, count - 1));
  }

  /** For a searcher that has just been woken. Returns once it could help, or should try anyway. */
  void napWhileOthersKeepUp(long timeoutNanos, BooleanSupplier anyItem) {
    // Idle time may be in this span, so it can show only that items are short.
    itemsAreShort |= wereShortSinceLastLook();
    long endNanos = lastNanos + Math.min(timeoutNanos, LONGEST_NANOS);
    while (itemsAreShort
        && allowed
        && awake.get() >= cpus
        && lastNanos - endNanos < 0
        && !Thread.currentThread().isInterrupted()
        && anyItem.getAsBoolean()) {
      nap.run();
      itemsAreShort = wereShortSinceLastLook() || !anyItem.getAsBoolean();
    }
    awake.incrementAndGet();
  }

  private boolean wereShortSinceLastLook() {
    long items = progress.getAsLong() - lastProgress;
    long nanos = clock.getAsLong() - lastNanos;
    lastProgress += items;
    lastNanos += nanos;
    return items >= ITEMS_TO_JUDGE_BY
        && items * SHORT_ITEM_NANOS >= nanos * Math.max(1, awake.get());
  }
}
