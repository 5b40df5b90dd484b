package dev.poolbench.pool.control;

import java.util.concurrent.BlockingQueue;
import java.util.function.IntSupplier;

/**
 * How a pool keeps its run state and worker count: the one thing in which the pools differ.
 *
 * <p>A worker is counted from before its thread is made until after its last task. Every read and
 * write here is sequentially consistent. Invariant: from TIDYING on, the count is zero for ever.
 *
 * <p>A limit or floor is asked for after each read of the count. One that was read earlier could
 * have been changed since, and be judged against workers that came or went under the new one.
 */
public interface Control {
  /** The most workers that any pool counts: what fits beside the state in one int. */
  int MOST_WORKERS = (1 << 29) - 1;

  /** Never waits for a lock, so a monitor may ask. */
  RunState state();

  /** Likewise. */
  int workers();

  /**
   * Whether the state is RUNNING. Every task asks, and this is far cheaper than the state itself.
   */
  boolean isRunning();

  /** Whether tasks are to be interrupted, and the queue left alone. */
  default boolean isStopping() {
    return !isRunning() && state().isAfter(RunState.SHUTDOWN);
  }

  /**
   * Counts one more worker, if there are fewer than {@code limit} and the state is not past {@code
   * latest}.
   */
  boolean tryAddWorker(IntSupplier limit, RunState latest);

  /** Counts one worker fewer, if that leaves at least {@code floor}. */
  boolean tryRemoveWorker(IntSupplier floor);

  /** Counts one worker fewer, for a caller that knows it to be counted. */
  default void removeWorker() {
    tryRemoveWorker(() -> 0);
  }

  /** Moves to {@code target}, unless the pool is already there or further. */
  void advanceTo(RunState target);

  /** Moves a pool that has been shut down to TIDYING, if it has no workers. True for one caller. */
  boolean tryTidy();

  /**
   * Queues a task if the pool is running and the queue takes it. False means that it is not queued.
   */
  default boolean enqueue(BlockingQueue<Runnable> queue, Runnable task) {
    if (!isRunning() || !queue.offer(task)) {
      return false;
    }
    // We offer, then read the state; a shutdown writes the state, then reads the queue. If it came
    // too early to see the task, we see it and take the task back. If the task has gone, a worker
    // or shutdownNow has it, and it counts as accepted.
    return isRunning() || !queue.remove(task);
  }
}
