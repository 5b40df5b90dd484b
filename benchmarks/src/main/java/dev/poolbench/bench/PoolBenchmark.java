package dev.poolbench.bench;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark of a warm pool with a fixed number of workers. */
public abstract class PoolBenchmark extends BenchmarkDefaults {
  @Param(MeasuredPool.BASELINE)
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param("2")
  public int workers;

  MeasuredPool contender;
  private PoolFactory pools;
  private QueueFactory queues;
  private PoolReplicas replicas;

  @Setup
  public void startPool() {
    // Looked up once, since some benchmarks time the making of a pool.
    pools = BuiltInPool.named(pool);
    queues = MeasuredPool.queues(pool, queue);
    replicas = new PoolReplicas(replicasWanted(), queue, workers, capacity, this::newContender);
    contender = replicas.next();
  }

  int replicasWanted() {
    return 1;
  }

  @Setup(Level.Iteration)
  @SafeInSlices
  public void takeTheNextPool() {
    contender = replicas.next();
  }

  MeasuredPool newContender() {
    return new MeasuredPool(pools.create(config()));
  }

  PoolConfig config() {
    return MeasuredPool.config(queues, capacity, workers);
  }

  void beforeStopping() {}

  void afterStopping() {}

  @TearDown
  public void stopPool() {
    beforeStopping();
    replicas.close();
    afterStopping();
  }
}
