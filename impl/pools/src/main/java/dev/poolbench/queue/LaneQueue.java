package dev.poolbench.queue;

import static dev.poolbench.internal.ResizableQueue.requirePositive;

/**
 * A work-stealing blocking queue, which is FIFO for each thread that adds to it, but not between
 * threads. In return, producers do not contend with each other. Choose it over {@link TaskQueue}
 * when tasks submit tasks, or when many threads submit short ones.
 *
 * <p>A thread always adds to the same one of a fixed number of lanes, which it may share with
 * others, so memory does not grow with the number of threads. The workers of a poolbench pool have
 * lanes that no outside thread uses, and each serves its own first. No lane starves: a consumer
 * visits the lanes in turn, and takes from each at most 256 of the items that it finds there. A
 * worker goes on to the next lane after at most 64 items of its own, but passes another worker's
 * lane whose head has moved since the last time. {@code peek} shows what {@code poll} would give.
 * Iterators go through one lane after another.
 *
 * <p>The capacity is one exact bound over all lanes, and one thread may use all of it. {@code
 * offer} fails only if the queue was full, and {@code poll} only if it was empty, at some moment
 * during the call. {@code poll} is lock-free. So is {@code offer}, except when it claims more of
 * the capacity for its lane, as it often must in a queue that is nearly full.
 *
 * <p>{@code size} and {@code remainingCapacity} are exact only at rest. Iterators, {@code contains}
 * and {@code remove(Object)} are weakly consistent, and bulk operations are not atomic. What a
 * thread did before adding an item happens-before what another does after seeing or taking that
 * item. Threads wait and wake as in {@code TaskQueue}, with one addition. While workers run many
 * items of their own, one idle worker looks for items after each short nap, and nobody is woken for
 * those items.
 *
 * @param <E> the type of the items, which are never null
 */
public final class LaneQueue<E> extends WaitingQueue<E> {
  /** Enough that threads which run at the same moment seldom share one, and few enough to scan. */
  private static final int LANES =
      Math.min(
          Lanes.MOST_LANES / 2,
          Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors() - 1));

  /** Creates an unbounded queue. */
  public LaneQueue() {
    this(Integer.MAX_VALUE);
  }

  /**
   * Creates a bounded queue.
   *
   * @param capacity the most items that it holds; {@code Integer.MAX_VALUE} is unbounded
   * @throws IllegalArgumentException if the capacity is not positive
   */
  public LaneQueue(int capacity) {
    this(capacity, LANES, SEGMENT_LENGTH);
  }

  /** Lets tests share lanes and cross segment boundaries within a few operations. */
  LaneQueue(int capacity, int lanes, int segmentLength) {
    Lanes<E> store = new Lanes<>(requirePositive(capacity), lanes, segmentLength);
    init(
        store,
        (worker, takers, putters, watch) ->
            new LanePoller<>(store, worker, takers, putters, watch));
  }
}
