package dev.poolbench.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryAware;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.CommonAnnotationBeanPostProcessor;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Sees the pools' work through to its end. As the context closes, it waits for idle pools:
 *
 * <ol>
 *   <li>after the web server and the scheduler have stopped;
 *   <li>before each bean is destroyed, since an earlier one may have submitted a task that uses it;
 *   <li>when it is itself destroyed, and only then shuts the pools down. As a post-processor it is
 *       made before the application's beans, and so is destroyed after them.
 * </ol>
 */
final class PoolsLifecycle
    implements SmartLifecycle, DestructionAwareBeanPostProcessor, DisposableBean, BeanFactoryAware {
  private static final Log LOG = LogFactory.getLog(PoolsLifecycle.class);
  private static final Duration AFTER_THE_INTERRUPT = Duration.ofSeconds(1);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  private final List<OpenPool> open = new CopyOnWriteArrayList<>();
  private final JvmKeeper keeper = new JvmKeeper(this::areIdle);
  private final DestructionAwareBeanPostProcessor preDestroy =
      new CommonAnnotationBeanPostProcessor();
  private final Set<Class<?>> withDestroyMethod = ConcurrentHashMap.newKeySet();
  private final AsyncCalls calls;
  private final BooleanSupplier contextIsClosed;

  private @Nullable ConfigurableListableBeanFactory beans;

  /** The thread that closes the context, once it has reached our phase. */
  private volatile @Nullable Thread closer;

  private static final class OpenPool {
    final String name;
    final ThreadPool pool;
    final PoolActivity activity;

    /** What remains of the shutdown timeout, which runs only while we wait for this pool. */
    Duration timeLeft;

    OpenPool(String name, ThreadPool pool, Duration shutdownTimeout) {
      this.name = name;
      this.pool = pool;
      this.activity = new PoolActivity(pool);
      this.timeLeft = shutdownTimeout;
    }
  }

  PoolsLifecycle(AsyncCalls calls, BooleanSupplier contextIsClosed) {
    this.calls = calls;
    this.contextIsClosed = contextIsClosed;
  }

  JvmKeeper keeper() {
    return keeper;
  }

  void add(String name, ThreadPool pool, Duration shutdownTimeout) {
    open.add(new OpenPool(name, pool, shutdownTimeout));
  }

  @Override
  public int getPhase() {
    return ExecutorConfigurationSupport.DEFAULT_PHASE - 1;
  }

  @Override
  public void start() {}

  /** Even while paused, or closing the context then would not stop us. */
  @Override
  public boolean isRunning() {
    return closer == null;
  }

  /** A context that is only paused may start again, so its pools go on. */
  @Override
  public void stop() {
    if (contextIsClosed.getAsBoolean()) {
      closer = Thread.currentThread();
      awaitIdle();
    }
  }

  /** Only beans that Spring destroys anyway: claiming another would end its life earlier. */
  @Override
  public boolean requiresDestruction(Object bean) {
    return !(bean instanceof ThreadPool)
        && (bean instanceof AutoCloseable
            || bean instanceof DisposableBean
            || withDestroyMethod.contains(bean.getClass())
            || preDestroy.requiresDestruction(bean));
  }

  @Override
  public void setBeanFactory(BeanFactory factory) {
    beans = (ConfigurableListableBeanFactory) factory;
  }

  /** A destroy method that only the bean's definition names cannot be seen from the bean later. */
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (beans != null && beans.containsBeanDefinition(name)) {
      String method = beans.getMergedBeanDefinition(name).getDestroyMethodName();
      if (AbstractBeanDefinition.INFER_METHOD.equals(method)
          ? ClassUtils.hasMethod(bean.getClass(), "shutdown")
              || ClassUtils.hasMethod(bean.getClass(), "close")
          : StringUtils.hasLength(method)) {
        withDestroyMethod.add(bean.getClass());
      }
    }
    return bean;
  }

  @Override
  public void postProcessBeforeDestruction(Object bean, String name) {
    if (Thread.currentThread().equals(closer)) {
      awaitIdle();
    }
  }

  /** After a failed start nothing waits, since a task may itself be waiting for a bean. */
  @Override
  public void destroy() {
    try {
      if (closer != null) {
        awaitIdle();
        // With no queue, a task may have gone to a worker that has yet to wake and look busy.
        open.forEach(it -> it.pool.shutdown());
        awaitIdle();
      }
      end(List.copyOf(open));
    } finally {
      keeper.close();
    }
  }

  private boolean areIdle() {
    return PoolActivity.areIdle(open.stream().map(it -> it.activity).toList());
  }

  /** Waits for all pools together, since one pool's task may submit to another. */
  private void awaitIdle() {
    while (!areIdle()) {
      long start = System.nanoTime();
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      long waited = System.nanoTime() - start;
      List<OpenPool> busy = open.stream().filter(it -> it.activity.isBusy()).toList();
      busy.forEach(it -> it.timeLeft = it.timeLeft.minusNanos(waited));
      boolean interrupted = Thread.currentThread().isInterrupted();
      end(busy.stream().filter(it -> interrupted || it.timeLeft.isNegative()).toList());
    }
  }

  private void end(List<OpenPool> pools) {
    open.removeAll(pools);
    pools.forEach(it -> interrupt(it.name, it.pool));
    long deadline = System.nanoTime() + AFTER_THE_INTERRUPT.toNanos();
    try {
      for (OpenPool it : pools) {
        it.pool.awaitTermination(deadline - System.nanoTime(), NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void interrupt(String name, ThreadPool pool) {
    for (RunningTask task : pool.running()) {
      List<StackTraceElement> stack = List.of(task.thread().getStackTrace());
      calls.warn(name, "is interrupted by the shutdown", task, stack);
    }
    List<Runnable> dropped = pool.shutdownNow();
    for (Runnable task : dropped) {
      if (task instanceof Future<?> future) {
        future.cancel(false);
      }
    }
    if (!dropped.isEmpty()) {
      LOG.warn(
          "The shutdown dropped %d waiting tasks of the pool '%s'".formatted(dropped.size(), name));
    }
  }
}
