package dev.poolbench.contenders;

import static dev.poolbench.testkit.Feature.KEEP_ALIVE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.SplitCounterThreadPool;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.Pools;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;

/**
 * The built-in values of the {@code pool} parameter. A line here puts a pool into the benchmarks
 * and {@code check}, and a drop-in into the contract suite and the races as well.
 */
@SuppressWarnings("ImmutableEnumChecker") // The factories keep no state.
public enum BuiltInPool implements PoolFactory, Labelled {
  CAS(CasThreadPool.class),
  LOCK(LockThreadPool.class),
  SPLIT(SplitCounterThreadPool.class),
  JDK(ThreadPoolExecutor.class),
  FORKJOIN(Peers::forkJoin),
  KOTLIN(Peers::kotlin),
  JBOSS(Peers::jboss, THREAD_FACTORY, KEEP_ALIVE),
  JETTY(Peers::jetty),
  TOMCAT(Peers::tomcat, THREAD_FACTORY, KEEP_ALIVE),
  VIRTUAL(Peers::virtual);

  private final PoolFactory factory;
  private final Set<Feature> features;

  BuiltInPool(Class<? extends ThreadPoolExecutor> dropIn) {
    factory = Pools.dropIn(dropIn);
    features = factory.features();
  }

  BuiltInPool(PoolFactory peer, Feature... features) {
    this.factory = peer;
    this.features = Set.of(features);
  }

  /** The library's pools. */
  public static List<BuiltInPool> ours() {
    return having(Feature.STRICT);
  }

  /** The library's pools and the JDK's, which is their reference. */
  public static List<BuiltInPool> dropIns() {
    return having(Feature.HOOKS);
  }

  private static List<BuiltInPool> having(Feature feature) {
    return Stream.of(values()).filter(pool -> pool.features.contains(feature)).toList();
  }

  /** Looks up one of these by its label, or a class, as {@link Pools#named(String, Class)} does. */
  public static PoolFactory named(String name) {
    return Pools.named(name, BuiltInPool.class);
  }

  @Override
  public ExecutorService create(PoolConfig config) {
    return factory.create(config);
  }

  @Override
  public Set<Feature> features() {
    return features;
  }
}
