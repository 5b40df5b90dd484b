package dev.poolbench.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Makes the pools that the properties declare. It comes after Boot's own executor, which would
 * otherwise take a pool for its replacement, and leave plain {@code @Async} with a thread a call.
 */
@AutoConfiguration(after = TaskExecutionAutoConfiguration.class)
@Conditional(PoolsAutoConfiguration.AnyPool.class)
@Import(PoolDefinitions.class)
@Lazy(false)
public final class PoolsAutoConfiguration {
  static final class AnyPool implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return !PoolbenchProperties.of(context.getEnvironment()).pools().isEmpty();
    }
  }

  @Bean
  DeclaredPools poolbenchPools(Environment environment, BeanFactory beans, AsyncCalls calls) {
    return new DeclaredPools(PoolbenchProperties.of(environment), beans, calls);
  }

  @Bean
  static PoolsLifecycle poolbenchLifecycle(
      AsyncCalls calls, ConfigurableApplicationContext context) {
    return new PoolsLifecycle(calls, context::isClosed);
  }

  @Bean
  static AsyncCalls poolbenchAsyncCalls() {
    return new AsyncCalls();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
  static final class WithActuator {
    @Bean
    @ConditionalOnAvailableEndpoint
    ThreadPoolsEndpoint threadPoolsEndpoint(DeclaredPools pools, AsyncCalls calls) {
      return new ThreadPoolsEndpoint(pools, calls);
    }

    @Bean
    EndpointGuard threadPoolsEndpointGuard(Environment environment) {
      return new EndpointGuard(environment);
    }
  }
}
