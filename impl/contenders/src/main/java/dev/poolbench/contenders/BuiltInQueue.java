package dev.poolbench.contenders;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.QueueFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.IntFunction;

/** Our queues and the JDK's, with which every pool is tested. {@link Queues} knows of more. */
@SuppressWarnings("ImmutableEnumChecker") // The constructors keep no state.
public enum BuiltInQueue implements QueueFactory, Labelled {
  TASK(Bound.OPTIONAL, TaskQueue::new),
  LINKED(Bound.OPTIONAL, LinkedBlockingQueue::new),
  ARRAY(Bound.REQUIRED, ArrayBlockingQueue::new),
  SYNCHRONOUS(Bound.ZERO, unused -> new SynchronousQueue<>()),
  TRANSFER(Bound.NONE, unused -> new LinkedTransferQueue<>()),
  PRIORITY(Bound.NONE, unused -> new SubmissionOrderQueue()),
  LANES(Bound.OPTIONAL, LaneQueue::new);

  private enum Bound {
    OPTIONAL,
    REQUIRED,
    NONE,
    /** The queue only hands tasks over. */
    ZERO
  }

  private final Bound bound;
  private final IntFunction<BlockingQueue<Runnable>> constructor;

  BuiltInQueue(Bound bound, IntFunction<BlockingQueue<Runnable>> constructor) {
    this.bound = bound;
    this.constructor = constructor;
  }

  @Override
  public BlockingQueue<Runnable> create(int capacity) {
    return constructor.apply(
        capacity == UNBOUNDED && canBeUnbounded() ? Integer.MAX_VALUE : capacity);
  }

  @Override
  public boolean holdsTasks() {
    return bound != Bound.ZERO;
  }

  @Override
  public boolean canBeBounded() {
    return bound == Bound.OPTIONAL || bound == Bound.REQUIRED;
  }

  @Override
  public boolean canBeUnbounded() {
    return bound != Bound.REQUIRED;
  }
}
