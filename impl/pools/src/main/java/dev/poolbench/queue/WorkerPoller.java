package dev.poolbench.queue;

import dev.poolbench.internal.Poller;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes items for one worker. It is a subclass of its range, where it could hold one, because each
 * hop costs a task about 1%.
 */
abstract class WorkerPoller<E> extends SlotRange<E> implements Poller<E> {
  private final Waiters takers;
  private final Waiters putters;
  private final Supplier<@Nullable E> attempt = this::poll;

  WorkerPoller(Waiters takers, Waiters putters) {
    this.takers = takers;
    this.putters = putters;
  }

  /** Moves the range, which has just given nothing, and takes from it. Wakes no putter. */
  abstract @Nullable E takeAfterSearch();

  /** Moves the range to the head of these slots, and takes their first item if they have one. */
  final @Nullable E takeFromHeadOf(Slots<E> slots, int most) {
    while (slots.findRange(this, most)) {
      E item = next();
      if (item != null) {
        return item;
      }
    }
    return null;
  }

  @Override
  public final @Nullable E poll() {
    E item = next();
    if (item == null) {
      item = takeAfterSearch();
    }
    if (item != null) {
      putters.signal();
    }
    return item;
  }

  @Override
  public final @Nullable E poll(long timeoutNanos) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return takers.await(attempt, timeoutNanos);
  }
}
