package dev.poolbench.contenders;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.QueueType;
import java.util.concurrent.BlockingQueue;

/** Our queues and the JDK's, with which every pool is tested. {@link Queues} knows of more. */
@SuppressWarnings("ImmutableEnumChecker") // The factories keep no state.
public enum BuiltInQueue implements QueueFactory, Labelled {
  TASK(QueueType.TASK),
  LINKED(QueueType.LINKED),
  ARRAY(QueueType.ARRAY),
  SYNCHRONOUS(QueueType.SYNCHRONOUS),
  TRANSFER(QueueType.TRANSFER),
  PRIORITY(QueueType.PRIORITY),
  LANES(
      capacity -> capacity == QueueType.UNBOUNDED ? new LaneQueue<>() : new LaneQueue<>(capacity));

  /** The capacity that means no bound. */
  public static final int UNBOUNDED = QueueType.UNBOUNDED;

  private final QueueFactory factory;

  BuiltInQueue(QueueFactory factory) {
    this.factory = factory;
  }

  @Override
  public BlockingQueue<Runnable> create(int capacity) {
    return factory.create(capacity);
  }

  @Override
  public boolean holdsTasks() {
    return factory.holdsTasks();
  }

  @Override
  public boolean canBeBounded() {
    return factory.canBeBounded();
  }

  @Override
  public boolean canBeUnbounded() {
    return factory.canBeUnbounded();
  }
}
