package dev.poolbench.spring;

import static org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
import static org.springframework.scheduling.annotation.AsyncAnnotationBeanPostProcessor.DEFAULT_TASK_EXECUTOR_BEAN_NAME;

import dev.poolbench.pool.ThreadPool;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;

/**
 * Puts a pool in the place of Boot's own executor, for plain {@code @Async} and asynchronous
 * requests.
 */
@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@ConditionalOnProperty(ApplicationExecutorAutoConfiguration.KEY)
public final class ApplicationExecutorAutoConfiguration {
  static final String KEY = PoolbenchProperties.PREFIX + ".task-executor";

  @Bean({APPLICATION_TASK_EXECUTOR_BEAN_NAME, DEFAULT_TASK_EXECUTOR_BEAN_NAME})
  AsyncTaskExecutor applicationTaskExecutor(Environment environment, BeanFactory beans) {
    PoolbenchProperties properties = PoolbenchProperties.of(environment);
    String name = String.valueOf(properties.taskExecutor());
    if (!properties.pools().containsKey(name)) {
      throw new InvalidConfigurationPropertyValueException(
          KEY, name, "It must be one of the pools " + properties.pools().keySet() + ".");
    }
    return new TaskExecutorAdapter(beans.getBean(name, ThreadPool.class));
  }
}
