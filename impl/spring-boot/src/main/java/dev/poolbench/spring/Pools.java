package dev.poolbench.spring;

import dev.poolbench.pool.ThreadPool;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;

/** The pools that the properties declare. */
record Pools(List<Declared> all) {
  /** One pool. */
  record Declared(String name, ThreadPool pool, PoolProperties properties) {}

  static Pools of(PoolbenchProperties properties, BeanFactory beans) {
    return new Pools(
        properties.pools().entrySet().stream()
            .map(
                pool ->
                    new Declared(
                        pool.getKey(),
                        beans.getBean(pool.getKey(), ThreadPool.class),
                        pool.getValue()))
            .toList());
  }

  Optional<ThreadPool> named(String name) {
    return all.stream().filter(it -> it.name().equals(name)).map(Declared::pool).findFirst();
  }
}
