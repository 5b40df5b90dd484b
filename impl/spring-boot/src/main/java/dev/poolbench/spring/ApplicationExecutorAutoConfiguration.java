package dev.poolbench.spring;

import static org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
import static org.springframework.scheduling.annotation.AsyncAnnotationBeanPostProcessor.DEFAULT_TASK_EXECUTOR_BEAN_NAME;

import dev.poolbench.pool.ThreadPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.task.SimpleAsyncTaskExecutorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;

/**
 * Puts a pool in the place of Boot's own executor, for plain {@code @Async} and asynchronous
 * requests.
 */
@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@ConditionalOnProperty(PoolbenchProperties.TASK_EXECUTOR)
@Lazy(false) // Spring makes no bean while it closes, when a task may still come.
public final class ApplicationExecutorAutoConfiguration {
  @Bean({APPLICATION_TASK_EXECUTOR_BEAN_NAME, DEFAULT_TASK_EXECUTOR_BEAN_NAME})
  AsyncTaskExecutor applicationTaskExecutor(Environment environment, BeanFactory beans) {
    String name = String.valueOf(PoolbenchProperties.of(environment).taskExecutor());
    if (BootsProperties.asksForVirtualThreads(Binder.get(environment))
        && beans.getBeanProvider(SimpleAsyncTaskExecutorCustomizer.class).stream()
            .findAny()
            .isPresent()) {
      throw new InvalidConfigurationPropertyValueException(
          PoolbenchProperties.TASK_EXECUTOR,
          name,
          "A SimpleAsyncTaskExecutorCustomizer changes the executor that this pool replaces. Use a TaskDecorator bean and the pool's properties instead.");
    }
    return new PoolTaskExecutor(beans.getBean(name, ThreadPool.class));
  }

  /** Lets the pool reach the futures that it makes. */
  private static final class PoolTaskExecutor extends TaskExecutorAdapter {
    PoolTaskExecutor(ThreadPool pool) {
      super(pool);
    }

    @Override
    public CompletableFuture<Void> submitCompletable(Runnable task) {
      return AsyncSubmission.around(CompletableFuture.class, () -> super.submitCompletable(task));
    }

    @Override
    public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
      return AsyncSubmission.around(CompletableFuture.class, () -> super.submitCompletable(task));
    }
  }
}
