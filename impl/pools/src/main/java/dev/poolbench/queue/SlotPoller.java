package dev.poolbench.queue;

import org.jspecify.annotations.Nullable;

/** A worker's poller of a {@link TaskQueue}. */
final class SlotPoller<E> extends WorkerPoller<E> {
  private final Slots<E> slots;

  SlotPoller(Slots<E> slots, Waiters takers, Waiters putters) {
    super(takers, putters);
    this.slots = slots;
  }

  @Override
  @Nullable E takeAfterSearch() {
    return hasEnded() ? takeFromHeadOf(slots, Integer.MAX_VALUE) : null;
  }
}
