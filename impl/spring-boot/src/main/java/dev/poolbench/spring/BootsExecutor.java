package dev.poolbench.spring;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.support.CompositeTaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * The executor that Boot would have made. It is never started, and only shows what Boot's builder
 * and the application's customizers set on it, so each version of Boot keeps its own rules.
 */
@SuppressWarnings("serial")
final class BootsExecutor extends ThreadPoolTaskExecutor {
  /** By our key for each. */
  private final Map<String, @Nullable Object> settings = new TreeMap<>();

  private @Nullable TaskDecorator decorator;
  private boolean finishesQueue;
  private long awaitMillis;

  /** Whether Boot 4 has made one decorator of all the beans that it found. */
  private boolean combinesBeans;

  /** Refuses a customizer that changes what the pool in its place decides. */
  static BootsExecutor replacedBy(String pool, BeanFactory beans) {
    ThreadPoolTaskExecutorBuilder builder =
        beans
            .getBeanProvider(ThreadPoolTaskExecutorBuilder.class)
            .getIfUnique(ThreadPoolTaskExecutorBuilder::new);
    BootsExecutor customized = builder.configure(new BootsExecutor());
    BootsExecutor plain = builder.customizers().configure(new BootsExecutor());
    for (String key : customized.settings().keySet()) {
      if (!Objects.equals(customized.settings.get(key), plain.settings().get(key))) {
        throw new InvalidConfigurationPropertyValueException(
            PoolbenchProperties.TASK_EXECUTOR,
            pool,
            ("A ThreadPoolTaskExecutorCustomizer changes the executor that this pool"
                    + " replaces. Set %s.%s instead.")
                .formatted(PoolbenchProperties.prefixOf(pool), key));
      }
    }
    customized.combinesBeans =
        plain.decorator instanceof CompositeTaskDecorator combined
            && combined.equals(customized.decorator)
            && beans.getBeanProvider(TaskDecorator.class).stream().noneMatch(combined::equals);
    return customized;
  }

  @Nullable TaskDecorator decorator() {
    return decorator;
  }

  /** Whether its decorator is, or includes, the bean of this name. */
  boolean applies(String name, BeanFactory beans) {
    return beans.getBean(name).equals(decorator)
        || (combinesBeans
            && beans instanceof ConfigurableListableBeanFactory factory
            && factory.containsBeanDefinition(name)
            && factory.getBeanDefinition(name) instanceof AbstractBeanDefinition definition
            && definition.isAutowireCandidate()
            && definition.isDefaultCandidate());
  }

  private Map<String, @Nullable Object> settings() {
    settings.put("core-size", getCorePoolSize());
    settings.put("max-size", getMaxPoolSize());
    settings.put("queue-capacity", getQueueCapacity());
    settings.put("keep-alive", getKeepAliveSeconds());
    settings.put("thread-name", getThreadNamePrefix());
    settings.put("shutdown-timeout", List.of(finishesQueue, awaitMillis));
    return settings;
  }

  @Override
  public void setTaskDecorator(@Nullable TaskDecorator decorator) {
    this.decorator = decorator;
  }

  @Override
  public void setRejectedExecutionHandler(@Nullable RejectedExecutionHandler policy) {
    settings.put("policy", policy);
  }

  @Override
  public void setThreadFactory(@Nullable ThreadFactory factory) {
    settings.put("thread-factory", factory);
  }

  @Override
  public void setAllowCoreThreadTimeOut(boolean timeOut) {
    settings.put("core-threads-time-out", timeOut);
  }

  @Override
  public void setAwaitTerminationMillis(long millis) {
    awaitMillis = millis;
  }

  @Override
  public void setWaitForTasksToCompleteOnShutdown(boolean waits) {
    finishesQueue = waits;
  }

  @Override
  public void setAwaitTerminationSeconds(int seconds) {
    setAwaitTerminationMillis(seconds * 1000L);
  }
}
