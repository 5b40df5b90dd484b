package dev.poolbench.pool.queue;

import dev.poolbench.internal.ResizableQueue;
import java.util.concurrent.SynchronousQueue;

/**
 * The builder's queue for a capacity of 0. It takes an item only for a consumer that is waiting.
 *
 * @param <E> the type of the items
 */
public final class HandOffQueue<E> extends SynchronousQueue<E> implements ResizableQueue<E> {
  public static final String FIXED_CAPACITY =
      "a queue capacity of 0 can be chosen only when the pool is built, and cannot be changed";

  private static final long serialVersionUID = 1;

  @Override
  public int getCapacity() {
    return 0;
  }

  @Override
  public void setCapacity(int capacity) {
    throw new IllegalArgumentException(FIXED_CAPACITY);
  }
}
