package dev.poolbench.queue;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Has the searcher of {@link Waiters} yield its CPU where another thread can make better use of it.
 * Nobody else is woken meanwhile. Used by the searcher alone, but for {@link #noteParking}.
 */
final class YieldPolicy {
  // Only the operating system knows whether the other consumers are running or blocked, and a yield
  // asks it: it returns at once on a CPU that nobody else wants. A searcher that yields stays
  // runnable,
  // so no timer has to watch for consumers that block, and no wake-up can be lost here.
  //
  // Invariant: the searcher yields only while others keep taking items. Each yield is paid for
  // with items that were taken during it, and little can be saved up. The last one is not paid for,
  // and nor is one to a producer: either can cost an item a time slice, if other work wants the
  // CPU.

  /** With a longer time for each item, a consumer may be sleeping, and a wake-up costs little. */
  private static final long SHORT_ITEM_NANOS = 20_000;

  /** Progress shows in steps, so this much is taken on trust. */
  private static final long MOST_CREDIT_NANOS = SlotRange.SLOTS_PER_REPORT * SHORT_ITEM_NANOS;

  private static final int ITEMS_TO_JUDGE_BY = 2 * SlotRange.SLOTS_PER_REPORT;

  /** Longer than a system call, and shorter than switching to another thread and back. */
  private static final long PROMPT_NANOS = 5_000;

  /** A scheduler may pass over one yield although other threads want the CPU. */
  private static final int PROMPT_YIELDS_ON_A_FREE_CPU = 3;

  /** Shorter than waking a CPU takes, so the thread that woke us was probably on ours. */
  private static final long BRIEF_PARK_NANOS = 15_000;

  private final int cpus;
  private final LongSupplier progress;
  private final LongSupplier clock;
  private final Runnable giveWay;

  /** Consumers that were woken and have not parked again. Some may be blocked, or gone. */
  private final AtomicInteger awake = new AtomicInteger();

  private volatile boolean allowed = true;
  private boolean itemsAreShort = true;
  private long progressAtLastWaking;
  private long lastWakingNanos;
  private int briefParksInARow;

  @SuppressWarnings("ThreadPriorityCheck")
  YieldPolicy(LongSupplier progress) {
    this(Runtime.getRuntime().availableProcessors(), progress, System::nanoTime, Thread::yield);
  }

  YieldPolicy(int cpus, LongSupplier progress, LongSupplier clock, Runnable giveWay) {
    this.cpus = cpus;
    this.progress = progress;
    this.clock = clock;
    this.giveWay = giveWay;
    lastWakingNanos = clock.getAsLong();
  }

  void allow(boolean yielding) {
    allowed = yielding;
  }

  /**
   * A consumer that is woken on its producer's CPU puts the producer off it, takes the one item and
   * parks, again and again. Yielding lets the producer get ahead. True if it did so.
   */
  boolean yieldToProducer() {
    if (briefParksInARow < 2 || !allowed) {
      return false;
    }
    briefParksInARow = 0;
    giveWay.run();
    return true;
  }

  /** Returns the time. */
  long noteParking() {
    awake.updateAndGet(count -> Math.max(0, count - 1));
    return clock.getAsLong();
  }

  /** For a searcher that has just been woken. Returns once it could help, or should try anyway. */
  void yieldWhileOthersKeepUp(long parkedAtNanos, long timeoutNanos, BooleanSupplier anyItem) {
    long now = clock.getAsLong();
    long taken = progress.getAsLong();
    briefParksInARow = now - parkedAtNanos < BRIEF_PARK_NANOS ? briefParksInARow + 1 : 0;
    long items = taken - progressAtLastWaking;
    // Idle time may be in this span, so it can show only that items are short.
    itemsAreShort |= items >= ITEMS_TO_JUDGE_BY && timeSaved(items, now - lastWakingNanos) >= 0;

    long credit = MOST_CREDIT_NANOS;
    int promptYields = 0;
    while (itemsAreShort
        && allowed
        && awake.get() >= cpus
        && promptYields < PROMPT_YIELDS_ON_A_FREE_CPU
        && now - parkedAtNanos < timeoutNanos
        && !Thread.currentThread().isInterrupted()
        && anyItem.getAsBoolean()) {
      giveWay.run();
      long away = clock.getAsLong() - now;
      items = progress.getAsLong() - taken;
      now += away;
      taken += items;
      promptYields = away < PROMPT_NANOS ? promptYields + 1 : 0;
      credit = Math.min(credit + timeSaved(items, away), MOST_CREDIT_NANOS);
      itemsAreShort = credit >= 0 || !anyItem.getAsBoolean();
    }
    progressAtLastWaking = taken;
    lastWakingNanos = now;
    awake.incrementAndGet();
  }

  /** Negative unless the awake consumers spent a short time on each of these items. */
  private long timeSaved(long items, long nanos) {
    return items * SHORT_ITEM_NANOS - nanos * Math.max(1, awake.get());
  }
}
