package dev.poolbench.sizing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** One pool for all groups of tasks, or one for each. */
public record Sizes(List<Size> pools) {
  static final int MOST_WORKERS = 10_000;
  static final int UNBOUNDED = Integer.MAX_VALUE;

  /** One pool's. */
  public record Size(int workers, int capacity) {}

  static Sizes unbounded(int pools, int workers) {
    return new Sizes(Collections.nCopies(pools, new Size(workers, UNBOUNDED)));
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

  Sizes withWorkers(int pool, int workers) {
    return with(pool, new Size(Math.max(1, Math.min(MOST_WORKERS, workers)), capacity(pool)));
  }

  Sizes withCapacity(int pool, int capacity) {
    return with(pool, new Size(workers(pool), capacity));
  }

  private Sizes with(int pool, Size size) {
    List<Size> changed = new ArrayList<>(pools);
    changed.set(pool, size);
    return new Sizes(List.copyOf(changed));
  }
}
