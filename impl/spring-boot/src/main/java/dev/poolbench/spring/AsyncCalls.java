package dev.poolbench.spring;

import dev.poolbench.pool.ThreadPool;
import java.lang.reflect.Method;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;

/**
 * Sees each {@code @Async} call from the worker's side. Spring gives a pool only an anonymous task,
 * and catches what the method throws.
 */
final class AsyncCalls implements BeanPostProcessor, MethodInterceptor {
  /** Not the bean itself, which a post-processor would have made too early. */
  private final Supplier<Pools> pools;

  AsyncCalls(Supplier<Pools> pools) {
    this.pools = pools;
  }

  /** It has no order, and so comes after the post-processor that makes a bean asynchronous. */
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof Advised proxy && !proxy.isFrozen()) {
      Advisor[] advisors = proxy.getAdvisors();
      for (int i = 0; i < advisors.length; i++) {
        if (advisors[i] instanceof AsyncAnnotationAdvisor async) {
          proxy.addAdvisor(i + 1, new DefaultPointcutAdvisor(async.getPointcut(), this));
        }
      }
    }
    return bean;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Pools all = pools.get();
    Thread self = Thread.currentThread();
    // Under caller-runs, one call can be inside another.
    boolean outermost = all.asyncCalls.putIfAbsent(self, call.getMethod()) == null;
    boolean failed = true;
    try {
      Object result = call.proceed();
      failed = result instanceof Future<?> future && fails(future);
      return result;
    } finally {
      if (outermost) {
        all.asyncCalls.remove(self);
        if (failed && isHiddenFromThePool(call.getMethod())) {
          all.byName.values().stream()
              .map(Pools.Declared::pool)
              .filter(pool -> pool.running().stream().anyMatch(task -> task.thread() == self))
              .forEach(ThreadPool::countFailure);
        }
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
