package dev.poolbench.queue;

import dev.poolbench.internal.Poller;
import org.jspecify.annotations.Nullable;

/**
 * Takes items for one consumer, who keeps its own place among the slots. Consumers then share only
 * the slots' cache line, and not that of the head's position as well.
 */
final class SlotPoller<E> extends SlotRange implements Poller<E> {
  // Invariant: the head has entered the range's segment, and every slot before `index` is spent.
  // Both
  // stay true for ever, however long the consumer is away. So an item at `index` is the first of
  // its FIFO, and the CAS that takes it is the same step as in any other poll.

  private final Store<E> store;
  private final Waiters putters;

  SlotPoller(Store<E> store, Waiters putters) {
    this.store = store;
    this.putters = putters;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable E poll() {
    int losses = 0;
    do {
      Segment here = segment;
      for (int i = index; i < limit; i++) {
        Object content = here.get(i);
        if (content == null) {
          break;
        }
        if (Segment.isSpent(content)) {
          continue;
        }
        if (!here.take(i, content)) {
          Backoff.afterLoss(++losses);
          break;
        }
        index = i + 1;
        if (index % SLOTS_PER_REPORT == 0) {
          headHint.setRelease(here.base + index);
        }
        putters.signal();
        return (E) content;
      }
      limit = 0;
    } while (store.findRange(this));
    return null;
  }
}
