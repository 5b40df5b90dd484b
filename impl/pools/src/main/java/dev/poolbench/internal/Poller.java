package dev.poolbench.internal;

import java.util.AbstractQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way to poll a queue again and again. It gives whatever {@code take} could, so a
 * worker may ask it first, and go idle only when it has nothing.
 *
 * @param <E> the type of the items
 */
public interface Poller<E> {
  /** Null if the queue is empty. */
  @Nullable E poll();

  /**
   * A queue that has pollers of its own. A class, so that the method is no part of the queue's API.
   *
   * @param <E> the type of the items
   */
  abstract class Source<E> extends AbstractQueue<E> implements ResizableQueue<E> {
    protected Source() {}

    protected abstract Poller<E> newPoller();
  }

  /** Null for anybody else's queue, which may give {@code take} a meaning of its own. */
  static <E> @Nullable Poller<E> of(BlockingQueue<E> queue) {
    if (queue instanceof Source<E> source) {
      return source.newPoller();
    }
    return queue instanceof ResizableQueue ? queue::poll : null;
  }
}
