package dev.poolbench.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * All the starter's properties.
 *
 * @param pools Thread pools by name. Each becomes a bean of that name.
 * @param taskExecutor The pool that is to be the application's task executor, in place of Spring
 *     Boot's own.
 */
@ConfigurationProperties(PoolbenchProperties.PREFIX)
public record PoolbenchProperties(
    @DefaultValue Map<String, PoolProperties> pools, @Nullable String taskExecutor) {
  static final String PREFIX = "poolbench";
  static final String TASK_EXECUTOR = PREFIX + ".task-executor";

  static String prefixOf(String pool) {
    return PREFIX + ".pools." + pool;
  }

  /** Binds them before there are any beans, and refuses a key that means nothing. */
  static PoolbenchProperties of(Environment environment) {
    PoolbenchProperties own = bind(environment, Map.of());
    String executor = own.taskExecutor();
    if (executor == null) {
      return own;
    }
    if (!own.pools().containsKey(executor)) {
      throw new InvalidConfigurationPropertyValueException(
          TASK_EXECUTOR, executor, "It must be one of the pools " + own.pools().keySet() + ".");
    }
    return bind(environment, BootsProperties.translate(Binder.get(environment), executor));
  }

  private static PoolbenchProperties bind(Environment environment, Map<String, Object> more) {
    List<ConfigurationPropertySource> sources = new ArrayList<>();
    ConfigurationPropertySources.get(environment).forEach(sources::add);
    sources.add(new MapConfigurationPropertySource(more));
    // This handler would refuse good variables too, so PropertyNames checks those.
    BindHandler strict =
        new NoUnboundElementsBindHandler(
            BindHandler.DEFAULT,
            source -> !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource));
    PoolbenchProperties bound =
        new Binder(sources, new PropertySourcesPlaceholdersResolver(environment))
            .bindOrCreate(PREFIX, Bindable.of(PoolbenchProperties.class), strict);
    PropertyNames names = new PropertyNames((ConfigurableEnvironment) environment);
    Map<String, PoolProperties> pools = new TreeMap<>(bound.pools());
    pools.keySet().retainAll(names.poolsAmong(pools.keySet()));
    names.checkVariables(pools.keySet());
    return new PoolbenchProperties(pools, bound.taskExecutor());
  }
}
