package dev.poolbench.stress.fork;

import dev.poolbench.contenders.Queues;
import dev.poolbench.testkit.QueueFactory;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntFunction;

/** Makes a user's queues through their {@code (int capacity)} constructor or their factory. */
public record QueueClass(IntFunction<?> constructor) {
  /** A queue that takes this many items beyond its capacity is taken to have no bound. */
  private static final int MOST_EXCESS = 10_000;

  /**
   * Looks a class up on the user's class path.
   *
   * @throws IllegalArgumentException with a line for the user, if it will not do
   */
  public static QueueClass named(String name) {
    QueueFactory factory = Queues.ofClass(name);
    if (!factory.holdsTasks()) {
      throw new IllegalArgumentException(
          name + " makes queues that hold nothing, so the contract does not apply to them");
    }
    return new QueueClass(factory::create);
  }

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
