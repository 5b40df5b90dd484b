package dev.poolbench.spring;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.micrometer.ContextPropagation;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.reject.RejectionPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.support.CompositeTaskDecorator;

/** Builds a pool from its properties, or names the one that is wrong. */
record PropertiesPoolFactory(
    String name, PoolProperties given, boolean replacesBoots, BeanFactory beans) {
  ThreadPool build(JvmKeeper keeper) {
    checkTimes();
    PoolBuilder builder =
        ThreadPool.builder()
            .keepAlive(given.keepAlive())
            .coreThreadsTimeOut(given.coreThreadsTimeOut())
            .growth(given.growth())
            .removeOnCancel(given.removeOnCancel())
            .policy(policy());
    setSizes(builder);
    setThreads(builder);
    setDecorator(builder);
    if (!given.timing().isZero()) {
      builder.timing(given.timing());
    }
    if (given.maxWait() != null) {
      builder.maxWait(given.maxWait());
    }
    try {
      setQueue(builder);
      return HookedPools.build(given.variant(), builder, keeper);
    } catch (IllegalArgumentException e) {
      throw new InvalidConfigurationPropertyValueException(prefix(), given, e.getMessage());
    }
  }

  private void checkTimes() {
    requireNotNegative("keep-alive", given.keepAlive());
    requireNotNegative("timing", given.timing());
    requireNotNegative("shutdown-timeout", given.shutdownTimeout());
    requireNotNegative("block-timeout", given.blockTimeout());
    requirePositive("stuck-after", given.stuckAfter());
    requirePositive("max-wait", given.maxWait());
  }

  private void setSizes(PoolBuilder builder) {
    Integer size = given.size();
    require(
        size == null || (given.coreSize() == null && given.maxSize() == null),
        "size",
        size,
        "Give either size, or core-size and max-size.");
    require(size == null || size > 0, "size", size, "It must be positive.");
    int cpus = Runtime.getRuntime().availableProcessors();
    require(!given.autoSize() || given.maxSize() != null, "auto-size", true, "It needs max-size.");
    int usual =
        given.autoSize()
            ? 1
            : requireNonNullElse(size, Math.min(cpus, requireNonNullElse(given.maxSize(), cpus)));
    int core = requireNonNullElse(given.coreSize(), usual);
    int max = requireNonNullElse(given.maxSize(), Math.max(1, core));
    require(
        max > 0 && max >= core,
        "max-size",
        max,
        "It must be positive, and at least the core size.");
    require(core >= 0, "core-size", core, "It must not be negative.");
    require(
        core > 0 || !given.autoSize(), "core-size", core, "With auto-size it must be positive.");
    builder.sizes(core, given.autoSize() ? core : max);
  }

  private void setQueue(PoolBuilder builder) {
    int capacity = given.queueCapacity();
    require(capacity >= 0, "queue-capacity", capacity, "It must not be negative.");
    if (given.queue() == PoolProperties.Queue.LANES && capacity > 0) {
      builder.queue(new LaneQueue<>(capacity));
    } else {
      builder.queueCapacity(capacity);
    }
    Class<?> type = given.priority();
    if (type != null) {
      require(
          Comparable.class.isAssignableFrom(type),
          "priority",
          type.getName(),
          "It must be Comparable.");
      inNaturalOrder(builder, type);
    }
  }

  @SuppressWarnings("unchecked") // The type is Comparable.
  private static <T> void inNaturalOrder(PoolBuilder builder, Class<T> type) {
    builder.priority(type, (Comparator<T>) Comparator.naturalOrder());
  }

  private RejectedExecutionHandler policy() {
    require(
        (given.policy() == RejectionPolicy.BLOCK) == (given.blockTimeout() != null),
        "block-timeout",
        given.blockTimeout(),
        "The block policy needs it, and no other policy has one.");
    return handler(given.policy(), given.blockTimeout());
  }

  static RejectedExecutionHandler handler(RejectionPolicy policy, @Nullable Duration blockTimeout) {
    RejectedExecutionHandler handler = policy.handler(blockTimeout);
    return policy == RejectionPolicy.CALLER_RUNS ? new AsyncCalls.CallerRuns(handler) : handler;
  }

  private void setThreads(PoolBuilder builder) {
    // The builder refuses a factory beside any of the other settings.
    String factory = given.threadFactory();
    if (factory != null) {
      builder.threadFactory(bean("thread-factory", factory, ThreadFactory.class));
    }
    if (factory == null || given.threadName() != null) {
      builder.name(requireNonNullElse(given.threadName(), name));
    }
    builder.daemon(requireNonNullElse(given.daemon(), factory == null));
    if (given.cleanThreads() != null) {
      builder.cleanThreads(given.cleanThreads());
    }
    String handler = given.uncaughtExceptionHandler();
    if (handler != null) {
      builder.uncaughtExceptionHandler(
          bean("uncaught-exception-handler", handler, Thread.UncaughtExceptionHandler.class));
    }
  }

  private void setDecorator(PoolBuilder builder) {
    // The first is innermost.
    List<TaskDecorator> decorators = new ArrayList<>();
    BootsExecutor boots = replacesBoots ? BootsExecutor.replacedBy(name, beans) : null;
    if (given.decorator() != null) {
      TaskDecorator named = bean("decorator", given.decorator(), TaskDecorator.class);
      if (boots == null || !boots.applies(given.decorator(), beans)) {
        decorators.add(named);
      }
    }
    if (boots != null && boots.decorator() != null) {
      decorators.add(boots.decorator());
    }
    if (given.propagateContext()) {
      decorators.add(ContextPropagation.decorator()::apply);
    }
    if (!decorators.isEmpty()) {
      builder.decorator(new CompositeTaskDecorator(decorators)::decorate);
    }
  }

  private <T> T bean(String key, String beanName, Class<T> type) {
    require(
        beans.containsBean(beanName) && beans.isTypeMatch(beanName, type),
        key,
        beanName,
        "No " + type.getSimpleName() + " bean has that name.");
    return beans.getBean(beanName, type);
  }

  private void requirePositive(String key, @Nullable Duration time) {
    require(time == null || time.compareTo(Duration.ZERO) > 0, key, time, "It must be positive.");
  }

  private void requireNotNegative(String key, @Nullable Duration time) {
    require(time == null || !time.isNegative(), key, time, "It must not be negative.");
  }

  private void require(boolean holds, String key, @Nullable Object value, String otherwise) {
    if (!holds) {
      throw new InvalidConfigurationPropertyValueException(prefix() + "." + key, value, otherwise);
    }
  }

  private String prefix() {
    return PoolbenchProperties.prefixOf(name);
  }
}
