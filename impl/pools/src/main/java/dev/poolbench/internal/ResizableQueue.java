package dev.poolbench.internal;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of the library's own, whose bound can change while it is in use. A pool relies on three
 * more things that it cannot assume of other queues: {@code offer} fails only at the bound, {@code
 * poll} gives whatever {@code take} would, and a task may be queued inside a wrapper.
 *
 * @param <E> the type of the items
 */
public interface ResizableQueue<E> extends BlockingQueue<E> {
  /** Returns the bound, which may be below the size; {@code Integer.MAX_VALUE} is unbounded. */
  int getCapacity();

  /** Changes the bound to a positive number, and drops nothing. */
  void setCapacity(int capacity);

  @Override
  default int remainingCapacity() {
    int capacity = getCapacity();
    return capacity == Integer.MAX_VALUE ? capacity : Math.max(0, capacity - size());
  }

  @Override
  default int drainTo(Collection<? super E> sink) {
    return drainTo(sink, Integer.MAX_VALUE);
  }

  @Override
  default int drainTo(Collection<? super E> sink, int maxItems) {
    if (requireNonNull(sink) == this) {
      throw new IllegalArgumentException("a queue cannot be drained into itself");
    }
    int drained = 0;
    while (drained < maxItems) {
      E item = poll();
      if (item == null) {
        break;
      }
      sink.add(item);
      drained++;
    }
    return drained;
  }

  /** Returns the queue if it is of this kind, and otherwise null. */
  static <E> @Nullable ResizableQueue<E> orNull(BlockingQueue<E> queue) {
    return queue instanceof ResizableQueue<E> resizable ? resizable : null;
  }

  /** Returns the bound of any queue. For one of another kind, it is exact only at rest. */
  static int capacityOf(BlockingQueue<?> queue) {
    ResizableQueue<?> resizable = orNull(queue);
    return resizable != null
        ? resizable.getCapacity()
        : (int) Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity());
  }

  /** Returns a capacity that is positive, and refuses any other. */
  static int requirePositive(int capacity) {
    if (capacity <= 0) {
      throw new IllegalArgumentException("capacity must be positive, not " + capacity);
    }
    return capacity;
  }
}
