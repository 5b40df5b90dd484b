package dev.poolbench.testkit;

import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;

/** The queues that need no other library: ours and the JDK's. */
public enum QueueType implements QueueFactory, Labelled {
  TASK,
  LINKED,
  ARRAY,
  SYNCHRONOUS,
  TRANSFER,
  PRIORITY;

  /** The capacity that means no bound. */
  public static final int UNBOUNDED = 0;

  @Override
  public boolean holdsTasks() {
    return this != SYNCHRONOUS;
  }

  @Override
  public boolean canBeBounded() {
    return this == TASK || this == LINKED || this == ARRAY;
  }

  @Override
  public boolean canBeUnbounded() {
    return this != ARRAY;
  }

  @Override
  public BlockingQueue<Runnable> create(int capacity) {
    int bound = capacity == UNBOUNDED ? Integer.MAX_VALUE : capacity;
    return switch (this) {
      case TASK -> new TaskQueue<>(bound);
      case LINKED -> new LinkedBlockingQueue<>(bound);
      case ARRAY -> new ArrayBlockingQueue<>(capacity);
      case SYNCHRONOUS -> new SynchronousQueue<>();
      case TRANSFER -> new LinkedTransferQueue<>();
      case PRIORITY -> new SubmissionOrderQueue();
    };
  }
}
