package dev.poolbench.internal;

import java.util.AbstractQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One worker's way to take items again and again. Its {@code poll} misses no item that {@code take}
 * would find at once, so a worker may poll first, and go idle only when that gives nothing.
 *
 * @param <E> the type of the items
 */
public interface Poller<E> {
  /** A timeout that never ends. */
  long FOREVER = Long.MAX_VALUE;

  /** Null only if every item that was queued when the call began has left. */
  @Nullable E poll();

  /** Waits for an item. Null if the time runs out first. */
  @Nullable E poll(long timeoutNanos) throws InterruptedException;

  /**
   * A queue that has pollers of its own. A class, so that the method is no part of the queue's API.
   *
   * @param <E> the type of the items
   */
  abstract class Source<E> extends AbstractQueue<E> implements ResizableQueue<E> {
    protected Source() {}

    /** For a thread that has offered nothing yet. */
    protected abstract Poller<E> newPoller(Thread worker);
  }

  /** Null for anybody else's queue, which may give {@code take} a meaning of its own. */
  static <E> @Nullable Poller<E> of(BlockingQueue<E> queue, Thread worker) {
    if (queue instanceof Source<E> source) {
      return source.newPoller(worker);
    }
    return queue instanceof ResizableQueue ? new Plain<>(queue) : null;
  }

  /** Asks the queue itself each time. */
  record Plain<E>(BlockingQueue<E> queue) implements Poller<E> {
    @Override
    public @Nullable E poll() {
      return queue.poll();
    }

    @Override
    public @Nullable E poll(long timeoutNanos) throws InterruptedException {
      return timeoutNanos == FOREVER
          ? queue.take()
          : queue.poll(timeoutNanos, TimeUnit.NANOSECONDS);
    }
  }
}
