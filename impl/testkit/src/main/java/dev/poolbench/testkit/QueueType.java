package dev.poolbench.testkit;

import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;

/** The values of the {@code queue} parameter. */
public enum QueueType implements Labelled {
  TASK,
  LINKED,
  ARRAY,
  SYNCHRONOUS,
  TRANSFER,
  PRIORITY;

  /** The capacity that means no bound. */
  public static final int UNBOUNDED = 0;

  /** Whether tasks can wait in it. */
  public boolean holdsTasks() {
    return this != SYNCHRONOUS;
  }

  /** Whether it takes a capacity. */
  public boolean canBeBounded() {
    return this == TASK || this == LINKED || this == ARRAY;
  }

  /** Creates a queue. A type that has no capacity to set ignores it. */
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
