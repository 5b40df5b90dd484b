package dev.poolbench.testkit;

import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Without hooks a pool is of the plain class, so that benchmarks measure what users run. */
final class DropInFactory implements PoolFactory {
  private final Class<? extends ThreadPoolExecutor> type;
  private final ConstructorFactory plain;

  DropInFactory(Class<? extends ThreadPoolExecutor> type) throws NoSuchMethodException {
    this.type = type;
    this.plain = new ConstructorFactory(type);
  }

  @Override
  public ExecutorService create(PoolConfig config) {
    return config.hooks() == Hooks.NONE
        ? plain.construct(config.core(), config)
        : HookedSubclass.create(type, config);
  }

  @Override
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.of(Feature.HOOKS);
    features.addAll(plain.features());
    return Set.copyOf(features);
  }
}
