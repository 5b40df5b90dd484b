package dev.poolbench.sizer.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The sizes of one pool for all groups of tasks, or of one pool for each group. */
public record PoolSizes(List<Size> pools) {
  public static final int MOST_WORKERS = 10_000;
  static final int UNBOUNDED = Integer.MAX_VALUE;

  /** The size of one pool. */
  public record Size(int workers, int capacity) {}

  static PoolSizes unbounded(int pools, int workers) {
    return new PoolSizes(Collections.nCopies(pools, new Size(workers, UNBOUNDED)));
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
    return with(pool, new Size(Math.max(1, Math.min(MOST_WORKERS, workers)), capacity(pool)));
  }

  PoolSizes withCapacity(int pool, int capacity) {
    return with(pool, new Size(workers(pool), capacity));
  }

  private PoolSizes with(int pool, Size size) {
    List<Size> changed = new ArrayList<>(pools);
    changed.set(pool, size);
    return new PoolSizes(List.copyOf(changed));
  }
}
