package dev.poolbench.spring;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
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

  /** Binds them before there are any beans, and refuses a key that means nothing. */
  static PoolbenchProperties of(Environment environment) {
    // A variable such as POOLBENCH_HOME is not meant for us.
    BindHandler strict =
        new NoUnboundElementsBindHandler(
            BindHandler.DEFAULT,
            source -> !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource));
    PoolbenchProperties bound =
        Binder.get(environment)
            .bindOrCreate(PREFIX, Bindable.of(PoolbenchProperties.class), strict);
    // POOLBENCH_POOLS_MAILOUT_SIZE sets the size of mail-out, and the binder also makes a mailout
    // of it.
    Map<String, PoolProperties> pools = new TreeMap<>(bound.pools());
    for (String name : bound.pools().keySet()) {
      String asVariable = name.replace("-", "").toLowerCase(Locale.ROOT);
      if (!asVariable.equals(name)) {
        pools.remove(asVariable);
      }
    }
    return new PoolbenchProperties(pools, bound.taskExecutor());
  }
}
