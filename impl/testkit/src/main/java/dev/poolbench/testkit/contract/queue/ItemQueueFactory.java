package dev.poolbench.testkit.contract.queue;

import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntFunction;

/** Makes the queues under test, whatever their type of element, as queues of {@link Item}. */
public record ItemQueueFactory(IntFunction<?> constructor) {
  /** A queue that takes this many items beyond its capacity is taken to have no bound. */
  private static final int MOST_EXCESS = 10_000;

  @SuppressWarnings("unchecked") // An Item suits every queue that we can test.
  public <E> BlockingQueue<E> create(int capacity) {
    return (BlockingQueue<E>) constructor.apply(capacity);
  }

  /** How many items such a queue really takes. Some round their capacity up, or ignore it. */
  public OptionalInt boundFor(int capacity) {
    BlockingQueue<Item> queue = create(capacity);
    for (int held = 0; held < capacity + MOST_EXCESS; held++) {
      if (!queue.offer(new Item("item " + held))) {
        return OptionalInt.of(held);
      }
    }
    return OptionalInt.empty();
  }
}
