package dev.poolbench.testkit;

import static dev.poolbench.testkit.Feature.KEEP_ALIVE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.SplitCounterThreadPool;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The built-in values of the {@code pool} parameter. JBoss's, Jetty's and Tomcat's need the
 * artefact {@code contenders} on the class path.
 *
 * @deprecated the list is now {@code dev.poolbench.contenders.BuiltInPool}
 */
@Deprecated
@SuppressWarnings("ImmutableEnumChecker") // The factories keep no state.
public enum PoolType implements PoolFactory, Labelled {
  CAS(CasThreadPool.class),
  LOCK(LockThreadPool.class),
  SPLIT(SplitCounterThreadPool.class),
  JDK(ThreadPoolExecutor.class),
  FORKJOIN(JdkExecutors::forkJoin),
  JBOSS(THREAD_FACTORY, KEEP_ALIVE),
  JETTY,
  TOMCAT(THREAD_FACTORY, KEEP_ALIVE),
  VIRTUAL(JdkExecutors::virtual);

  private final PoolFactory factory;
  private final Set<Feature> features;

  PoolType(Class<? extends ThreadPoolExecutor> dropIn) {
    factory = Pools.dropIn(dropIn);
    features = factory.features();
  }

  PoolType(PoolFactory inJdk) {
    factory = inJdk;
    features = Set.of();
  }

  PoolType(Feature... features) {
    this.factory = config -> inContenders().create(config);
    this.features = Set.of(features);
  }

  /** Our three pools and the JDK's, which is their reference. */
  public static List<PoolType> dropIns() {
    return List.of(CAS, LOCK, SPLIT, JDK);
  }

  @Override
  public ExecutorService create(PoolConfig config) {
    return factory.create(config);
  }

  @Override
  public Set<Feature> features() {
    return features;
  }

  private PoolFactory inContenders() {
    try {
      return (PoolFactory)
          Class.forName("dev.poolbench.contenders.BuiltInPool").getField(name()).get(null);
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException(
          label() + " needs the artefact dev.poolbench:contenders on the class path", e);
    }
  }
}
