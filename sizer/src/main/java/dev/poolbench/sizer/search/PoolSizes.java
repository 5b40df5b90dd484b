package dev.poolbench.sizer.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The sizes of one pool for all groups of tasks, or of one pool for each group.
 *
 * @param nesting how many tasks of one request can be waiting for its other tasks
 */
public record PoolSizes(List<Size> pools, int nesting) {
  // In a deadlock every worker waits for a task that is queued, and one queued task holds up at
  // most
  // `nesting` workers. So the capacity is kept too small for that, and the pool rejects instead.

  public static final int MOST_WORKERS = 10_000;
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** The size of one pool. */
  public record Size(int workers, int capacity) {
    public boolean isBounded() {
      return capacity != UNBOUNDED;
    }
  }

  public PoolSizes(List<Size> pools) {
    this(pools, 0);
  }

  static PoolSizes unbounded(int pools, int workers) {
    return new PoolSizes(Collections.nCopies(pools, new Size(workers, UNBOUNDED)));
  }

  PoolSizes withNesting(int tasks) {
    PoolSizes sizes = new PoolSizes(pools, tasks);
    for (int pool = 0; pool < pools.size(); pool++) {
      sizes = sizes.withWorkers(pool, workers(pool));
    }
    return sizes;
  }

  public int poolOf(int group) {
    return pools.size() == 1 ? 0 : group;
  }

  /** Of a list with an item for each group, those that this pool serves. */
  <T> List<T> servedBy(int pool, List<T> byGroup) {
    return pools.size() == 1 ? byGroup : List.of(byGroup.get(pool));
  }

  IntStream indexes() {
    return IntStream.range(0, pools.size());
  }

  public int workers(int pool) {
    return pools.get(pool).workers();
  }

  int capacity(int pool) {
    return pools.get(pool).capacity();
  }

  int allWorkers() {
    return indexes().map(this::workers).sum();
  }

  PoolSizes withWorkers(int pool, int workers) {
    int bounded = Math.max(nesting + 1, Math.min(MOST_WORKERS, workers));
    return with(pool, new Size(bounded, nesting > 0 ? safeCapacity(bounded) : capacity(pool)));
  }

  PoolSizes withCapacity(int pool, int capacity) {
    return with(pool, new Size(workers(pool), Math.min(capacity, safeCapacity(workers(pool)))));
  }

  private int safeCapacity(int workers) {
    return nesting == 0 ? UNBOUNDED : (workers - 1) / nesting;
  }

  private PoolSizes with(int pool, Size size) {
    List<Size> changed = new ArrayList<>(pools);
    changed.set(pool, size);
    return new PoolSizes(List.copyOf(changed), nesting);
  }
}
