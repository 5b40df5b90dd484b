package dev.poolbench.spring;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.ThreadPool;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;

/**
 * Sees each {@code @Async} call from the caller's side and from the worker's. Spring gives a pool
 * only an anonymous task, and catches what the method throws.
 */
final class AsyncCalls implements BeanPostProcessor, MethodInterceptor {
  private static final Log LOG = LogFactory.getLog(PoolsLifecycle.class);
  private static final MethodInterceptor SUBMISSION =
      call ->
          AsyncSubmission.<@Nullable Object, Throwable>around(
              call.getMethod().getReturnType(), call::proceed);
  private static final ThreadLocal<Boolean> IN_THE_CALLER = ThreadLocal.withInitial(() -> false);

  // Gathered as they are made. Asking Spring for them on a worker could wait for a thread that is
  // making a bean, and that itself waits for this call.
  private final List<ThreadPool> pools = new CopyOnWriteArrayList<>();
  private final Map<Thread, Method> underWay = new ConcurrentHashMap<>();

  /** Keeps a call that another pool's worker runs from counting as that pool's task. */
  record CallerRuns(RejectedExecutionHandler policy) implements RejectedExecutionHandler {
    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
      boolean before = IN_THE_CALLER.get();
      IN_THE_CALLER.set(true);
      try {
        policy.rejectedExecution(task, pool);
      } finally {
        IN_THE_CALLER.set(before);
      }
    }

    @Override
    public String toString() {
      return policy.toString();
    }
  }

  /** Carries another thread's stack to the log. */
  private static final class Stack extends Exception {
    private static final long serialVersionUID = 1;

    Stack(Thread thread, List<StackTraceElement> frames) {
      super("the stack of " + thread.getName());
      setStackTrace(frames.toArray(StackTraceElement[]::new));
    }
  }

  void warn(String pool, String what, RunningTask task, List<StackTraceElement> stack) {
    LOG.warn(
        "A task of the pool '%s' %s: %s has run for %d ms"
            .formatted(pool, what, nameOf(task), task.age().toMillis()),
        new Stack(task.thread(), stack));
  }

  /** Not the task's {@code toString}, which may block, throw or show a customer's data. */
  String nameOf(RunningTask running) {
    Method call = underWay.get(running.thread());
    return call == null
        ? running.task().getClass().getName()
        : call.getDeclaringClass().getName() + "." + call.getName();
  }

  /** It has no order, and so comes after the post-processor that makes a bean asynchronous. */
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof ThreadPool pool && !pools.contains(pool)) {
      pools.add(pool);
    }
    if (bean instanceof Advised proxy && !proxy.isFrozen()) {
      Advisor[] advisors = proxy.getAdvisors();
      for (int i = advisors.length - 1; i >= 0; i--) {
        if (advisors[i] instanceof AsyncAnnotationAdvisor async) {
          proxy.addAdvisor(i + 1, new DefaultPointcutAdvisor(async.getPointcut(), this));
          proxy.addAdvisor(i, new DefaultPointcutAdvisor(async.getPointcut(), SUBMISSION));
        }
      }
    }
    return bean;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    // Another executor may run the call on the caller's thread.
    AsyncSubmission.end();
    Thread self = Thread.currentThread();
    if (IN_THE_CALLER.get() || underWay.putIfAbsent(self, call.getMethod()) != null) {
      return call.proceed();
    }
    boolean failed = true;
    try {
      Object result = call.proceed();
      failed = result instanceof Future<?> future && fails(future);
      return result;
    } finally {
      underWay.remove(self);
      if (failed && isHiddenFromThePool(call.getMethod())) {
        pools.stream()
            .filter(pool -> pool.running().stream().anyMatch(task -> task.thread() == self))
            .forEach(ThreadPool::countFailure);
      }
    }
  }

  /** Waits no longer than Spring does, which calls {@code get} next, on this same thread. */
  private static boolean fails(Future<?> future) {
    try {
      future.get();
      return false;
    } catch (ExecutionException | CancellationException e) {
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  /** Any other future is the pool's own, whose failure the pool counts. */
  private static boolean isHiddenFromThePool(Method method) {
    Class<?> type = method.getReturnType();
    return !Future.class.isAssignableFrom(type) || CompletableFuture.class.isAssignableFrom(type);
  }
}
