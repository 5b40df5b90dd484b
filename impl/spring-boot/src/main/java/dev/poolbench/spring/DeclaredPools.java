package dev.poolbench.spring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.micrometer.ThreadPoolMetrics;
import dev.poolbench.monitor.Alert;
import dev.poolbench.monitor.Alerts;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.tune.AutoSize;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/**
 * The pools that the properties declare, and what watches them. The watchers end with the context,
 * since a pool with a hung task never terminates.
 */
final class DeclaredPools implements MeterBinder, AutoCloseable {
  private static final Log LOG = LogFactory.getLog(AutoSize.class);

  private final List<Declared> all = new ArrayList<>();
  private final List<ThreadPoolMetrics> metrics = new ArrayList<>();
  private final List<Runnable> onClose = new ArrayList<>();

  /** One pool, and what sizes it, if anything does. */
  record Declared(String name, ThreadPool pool, @Nullable AutoSize sizer) {}

  DeclaredPools(PoolbenchProperties properties, BeanFactory beans, AsyncCalls calls) {
    properties
        .pools()
        .forEach((name, given) -> watch(name, beans.getBean(name, ThreadPool.class), given, calls));
  }

  private void watch(String name, ThreadPool pool, PoolProperties given, AsyncCalls calls) {
    ThreadPoolMetrics meters = new ThreadPoolMetrics(pool, name);
    metrics.add(meters);
    onClose.add(meters::close);
    AutoSize sizer = given.autoSize() ? startSizer(name, pool, given) : null;
    if (sizer != null) {
      meters.with(sizer);
      onClose.add(sizer::close);
    }
    Duration limit = given.stuckAfter();
    if (limit != null) {
      Consumer<Alert> warn =
          alert -> calls.warn(name, "is stuck", alert.task().orElseThrow(), alert.stack());
      onClose.add(Alerts.on(pool).stuck(limit).start(warn)::close);
    }
    all.add(new Declared(name, pool, sizer));
  }

  private static AutoSize startSizer(String name, ThreadPool pool, PoolProperties given) {
    return AutoSize.on(pool)
        .between(requireNonNullElse(given.coreSize(), 1), requireNonNull(given.maxSize()))
        .listener(decision -> LOG.info("The pool '%s' goes from %s".formatted(name, decision)))
        .start();
  }

  List<Declared> all() {
    return all;
  }

  Optional<Declared> named(String name) {
    return all.stream().filter(it -> it.name().equals(name)).findFirst();
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    metrics.forEach(it -> it.bindTo(registry));
  }

  @Override
  public void close() {
    onClose.forEach(Runnable::run);
  }
}
