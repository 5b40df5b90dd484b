package dev.poolbench.spring;

import static java.util.Objects.requireNonNullElseGet;

import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import java.util.Map;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each pool in the properties. */
record PoolDefinitions(Environment environment, BeanFactory beans)
    implements ImportBeanDefinitionRegistrar {
  @Override
  public void registerBeanDefinitions(
      AnnotationMetadata importer, BeanDefinitionRegistry registry) {
    PoolbenchProperties properties = PoolbenchProperties.of(environment);
    for (Map.Entry<String, PoolProperties> given : properties.pools().entrySet()) {
      String name = given.getKey();
      PropertiesPoolFactory recipe =
          new PropertiesPoolFactory(
              name, given.getValue(), name.equals(properties.taskExecutor()), beans);
      RootBeanDefinition pool = new RootBeanDefinition(ThreadPool.class, () -> open(recipe));
      // PoolsLifecycle ends the pool. Spring would otherwise call close, too early.
      pool.setDestroyMethodName("");
      registry.registerBeanDefinition(name, pool);
    }
  }

  private ThreadPool open(PropertiesPoolFactory recipe) {
    PoolsLifecycle lifecycle = beans.getBean(PoolsLifecycle.class);
    ThreadPool pool = recipe.build(lifecycle.keeper());
    Duration timeout =
        requireNonNullElseGet(
            recipe.given().shutdownTimeout(),
            () -> BootsProperties.phaseTimeout(Binder.get(environment)));
    lifecycle.add(recipe.name(), pool, timeout);
    return pool;
  }
}
