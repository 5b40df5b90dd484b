package dev.poolbench.testkit;

import java.util.concurrent.BlockingQueue;

/**
 * Makes the queues that a pool is measured and tested with. An implementation that is named on a
 * command line needs a public constructor without arguments.
 */
public interface QueueFactory {
  /** The capacity that means no bound. */
  int UNBOUNDED = 0;

  /**
   * Creates a queue. One that cannot be bounded ignores the capacity.
   *
   * @param capacity a bound, or {@link #UNBOUNDED}
   */
  BlockingQueue<Runnable> create(int capacity);

  /** Whether tasks can wait in it. */
  default boolean holdsTasks() {
    return true;
  }

  /** Whether it takes a capacity. */
  default boolean canBeBounded() {
    return true;
  }

  /** Whether it does without one. */
  default boolean canBeUnbounded() {
    return true;
  }
}
