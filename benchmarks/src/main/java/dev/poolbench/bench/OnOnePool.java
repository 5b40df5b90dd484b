package dev.poolbench.bench;

import dev.poolbench.testkit.PoolConfig;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark of a warm pool with a fixed number of workers. */
public abstract class OnOnePool extends Measured {
  @Param({"cas", "lock", "split", "jdk", "forkjoin"})
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param("2")
  public int workers;

  Contender contender;

  @Setup
  public void startPool() {
    contender = newContender();
  }

  Contender newContender() {
    return new Contender(pool, config());
  }

  PoolConfig config() {
    return Contender.config(queue, capacity, workers);
  }

  @TearDown
  public void stopPool() {
    contender.close();
  }
}
