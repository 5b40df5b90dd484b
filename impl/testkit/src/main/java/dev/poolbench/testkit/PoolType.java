package dev.poolbench.testkit;

import static dev.poolbench.testkit.Feature.HOOKS;
import static dev.poolbench.testkit.Feature.KEEP_ALIVE;
import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.Feature.STRICT;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;

/** The built-in values of the {@code pool} parameter. */
public enum PoolType implements PoolFactory, Labelled {
  CAS,
  LOCK,
  SPLIT,
  JDK,
  FORKJOIN,
  JBOSS,
  JETTY,
  TOMCAT,
  VIRTUAL;

  /** Our three pools and the JDK's, which is their reference. */
  public static List<PoolType> dropIns() {
    return List.of(CAS, LOCK, SPLIT, JDK);
  }

  @Override
  public ExecutorService create(PoolConfig config) {
    return switch (this) {
      case CAS -> HookedPools.cas(config);
      case LOCK -> HookedPools.lock(config);
      case SPLIT -> HookedPools.split(config);
      case JDK -> HookedPools.jdk(config);
      case FORKJOIN -> Peers.forkJoin(config);
      case JBOSS -> Peers.jboss(config);
      case JETTY -> new JettyExecutor(config);
      case TOMCAT -> Peers.tomcat(config);
      case VIRTUAL -> Peers.virtual();
    };
  }

  @Override
  public Set<Feature> features() {
    return switch (this) {
      case CAS, LOCK, SPLIT -> Set.of(THREAD_FACTORY, KEEP_ALIVE, QUEUE, MANAGEMENT, HOOKS, STRICT);
      case JDK -> Set.of(THREAD_FACTORY, KEEP_ALIVE, QUEUE, MANAGEMENT, HOOKS);
      case JBOSS, TOMCAT -> Set.of(THREAD_FACTORY, KEEP_ALIVE);
      case FORKJOIN, JETTY, VIRTUAL -> Set.of();
    };
  }
}
