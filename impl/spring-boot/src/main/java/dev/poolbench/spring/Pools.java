package dev.poolbench.spring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.micrometer.ThreadPoolMetrics;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.tune.AutoSize;
import java.util.List;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** The pools that the properties declare. */
record Pools(List<Declared> all) {
  private static final Log LOG = LogFactory.getLog(AutoSize.class);

  /** One pool, and what sizes it, if anything does. */
  record Declared(
      String name, ThreadPool pool, PoolProperties properties, @Nullable AutoSize sizer) {
    ThreadPoolMetrics metrics() {
      ThreadPoolMetrics metrics = new ThreadPoolMetrics(pool, name);
      return sizer == null ? metrics : metrics.with(sizer);
    }
  }

  static Pools of(PoolbenchProperties properties, BeanFactory beans) {
    return new Pools(
        properties.pools().entrySet().stream()
            .map(
                it ->
                    declare(
                        it.getKey(), beans.getBean(it.getKey(), ThreadPool.class), it.getValue()))
            .toList());
  }

  private static Declared declare(String name, ThreadPool pool, PoolProperties given) {
    AutoSize sizer =
        given.autoSize()
            ? AutoSize.on(pool)
                .between(requireNonNullElse(given.coreSize(), 1), requireNonNull(given.maxSize()))
                .listener(
                    decision -> LOG.debug("The pool '%s' goes from %s".formatted(name, decision)))
                .start()
            : null;
    return new Declared(name, pool, given, sizer);
  }

  Optional<Declared> named(String name) {
    return all.stream().filter(it -> it.name().equals(name)).findFirst();
  }
}
