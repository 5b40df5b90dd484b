package dev.poolbench.spring;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.BindResult;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.MutuallyExclusiveConfigurationPropertiesException;

/** Reads Boot's properties for its own executor as those of the pool in its place. */
final class BootsProperties {
  private static final String EXECUTION = "spring.task.execution.";

  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private final Binder binder;
  private final String ours;
  private final Map<String, Object> translated = new HashMap<>();

  private BootsProperties(Binder binder, String pool) {
    this.binder = binder;
    this.ours = PoolbenchProperties.prefixOf(pool) + ".";
  }

  /** Returns them under the pool's keys, and refuses those that cannot hold for it. */
  static Map<String, Object> translate(Binder binder, String pool) {
    BootsProperties boots = new BootsProperties(binder, pool);
    boots.refuseWhatCannotHold();
    boots.copy("pool.core-size", Integer.class, "core-size", "size");
    boots.copy("pool.max-size", Integer.class, "max-size", "size");
    boots.copy("pool.queue-capacity", Integer.class, "queue-capacity");
    boots.copy("pool.keep-alive", Duration.class, "keep-alive");
    boots.copy("pool.allow-core-thread-timeout", Boolean.class, "core-threads-time-out");
    boots.copy("thread-name-prefix", String.class, "thread-name", "thread-factory");
    // A pool puts the dash before the number itself.
    boots.translated.computeIfPresent(
        boots.ours + "thread-name", (key, prefix) -> prefix.toString().replaceFirst("-$", ""));
    boots.copy("shutdown.await-termination-period", Duration.class, "shutdown-timeout");
    // Without await-termination, Boot waits for a whole phase before that period begins.
    if (!binder.bind(EXECUTION + "shutdown.await-termination", Boolean.class).orElse(false)) {
      boots.translated.computeIfPresent(
          boots.ours + "shutdown-timeout",
          (key, period) -> phaseTimeout(binder).plus((Duration) period));
    } else if (!boots.isSet("shutdown-timeout")) {
      // With it and no period, Boot's workers finish the whole queue, however long that takes.
      boots.translated.putIfAbsent(boots.ours + "shutdown-timeout", FOR_EVER);
    }
    return boots.translated;
  }

  /** How long Boot's executor may work on when the context closes. */
  static Duration phaseTimeout(Binder binder) {
    return binder
        .bind("spring.lifecycle.timeout-per-shutdown-phase", Duration.class)
        .orElseGet(() -> Duration.ofSeconds(30));
  }

  static boolean asksForVirtualThreads(Binder binder) {
    return binder.bind("spring.threads.virtual.enabled", Boolean.class).orElse(false);
  }

  private void refuseWhatCannotHold() {
    String mode = binder.bind(EXECUTION + "mode", String.class).orElse("auto");
    if ("force".equalsIgnoreCase(mode)) {
      throw new InvalidConfigurationPropertyValueException(
          EXECUTION + "mode",
          mode,
          "It asks for Boot's executor, which " + PoolbenchProperties.TASK_EXECUTOR + " replaces.");
    }
    // Boot reads this one only for virtual threads.
    String limit = EXECUTION + "simple.concurrency-limit";
    String value =
        asksForVirtualThreads(binder) ? binder.bind(limit, String.class).orElse(null) : null;
    if (value != null) {
      throw new InvalidConfigurationPropertyValueException(
          limit, value, "A pool replaces that executor. Set " + ours + "size instead.");
    }
  }

  /** A pool's name may have capitals, which a canonical property name may not. */
  private boolean isSet(String key) {
    return binder
        .bind(ConfigurationPropertyName.adapt(ours + key, '.'), Bindable.of(String.class))
        .isBound();
  }

  /** The first of our keys takes the value, and none of them may be set as well. */
  private void copy(String bootsKey, Class<?> type, String... ourKeys) {
    BindResult<?> value = binder.bind(EXECUTION + bootsKey, type);
    if (value.isBound()) {
      for (String key : ourKeys) {
        if (isSet(key)) {
          List<String> both = List.of(EXECUTION + bootsKey, ours + key);
          throw new MutuallyExclusiveConfigurationPropertiesException(both, both);
        }
      }
      translated.put(ours + ourKeys[0], value.get());
    }
  }
}
