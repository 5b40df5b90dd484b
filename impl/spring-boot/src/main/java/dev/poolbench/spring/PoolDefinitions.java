package dev.poolbench.spring;

import dev.poolbench.pool.ThreadPool;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each pool in the properties. */
record PoolDefinitions(Environment environment, BeanFactory beans)
    implements ImportBeanDefinitionRegistrar {
  @Override
  public void registerBeanDefinitions(
      AnnotationMetadata importer, BeanDefinitionRegistry registry) {
    PoolbenchProperties.of(environment)
        .pools()
        .forEach(
            (name, given) -> {
              RootBeanDefinition pool =
                  new RootBeanDefinition(
                      ThreadPool.class, new PoolRecipe(name, given, beans)::build);
              // Spring would otherwise call close, which waits for a task that never ends.
              pool.setDestroyMethodName("shutdownNow");
              registry.registerBeanDefinition(name, pool);
            });
  }
}
