package dev.poolbench.bench;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.testkit.Labelled;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Several like pools, one for each iteration in turn. Which of a pool's fields share a cache line
 * depends on where its objects happen to lie, and can halve its speed. With one pool, a JVM would
 * keep that luck for life.
 */
final class PoolReplicas implements AutoCloseable {
  static final int MANY = 12;

  // Large pools come in fewer replicas, to spare the machine and the heap.
  private static final int MOST_THREADS = 1000;
  private static final int MOST_CAPACITY = 1_000_000;

  private static final int CACHE_LINE = 64;

  private final List<MeasuredPool> pools = new ArrayList<>();

  /** Pools and the gaps between them, which a collection then leaves in place. */
  private final List<Object> spaced = new ArrayList<>();

  private int turns;

  PoolReplicas(int wanted, String queue, int workers, int capacity, Supplier<MeasuredPool> maker) {
    // Another's queue may spin while idle, and its replicas would then slow it.
    boolean restsWhenIdle =
        queue.equals(MeasuredPool.OWN_QUEUE)
            || Labelled.find(BuiltInQueue.class, queue).isPresent();
    int most =
        restsWhenIdle ? Math.min(MOST_THREADS / workers, MOST_CAPACITY / Math.max(1, capacity)) : 1;
    do {
      spaced.add(new byte[ThreadLocalRandom.current().nextInt(CACHE_LINE)]);
      MeasuredPool pool = maker.get();
      spaced.add(pool);
      pools.add(pool);
    } while (pools.size() < Math.min(wanted, most));
  }

  MeasuredPool next() {
    return pools.get(turns++ % pools.size());
  }

  List<MeasuredPool> all() {
    return pools;
  }

  @Override
  public void close() {
    pools.forEach(MeasuredPool::close);
  }
}
