package dev.poolbench.queue;

import dev.poolbench.queue.Cursor.Position;
import org.jspecify.annotations.Nullable;

/**
 * The half of a queue that never waits for an item or for room. The methods that it shares with a
 * queue are linearizable, but for {@code size}.
 */
interface Store<E> {
  boolean offer(E item);

  @Nullable E poll();

  @Nullable E peek();

  boolean isEmpty();

  int size();

  /** False only if it was full, or an edit is under way that ends in a signal. Takes no lock. */
  boolean mayHaveRoom();

  int capacity();

  void setCapacity(int capacity);

  /** Whether the current thread has a poller that serves this thread's own items first. */
  boolean servesOwnItems();

  Cursor<E> cursor();

  /** Removes the item that was seen, and no equal one. False if it has left since. */
  boolean remove(Position<E> seen);

  /** Grows with the items that are taken, though in steps, and stands still while none is. */
  long progress();
}
