package dev.poolbench.testkit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.SplitCounterThreadPool;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The four subclassable pools, with their hooks passed on. Without hooks each is the plain class,
 * so that benchmarks measure what users run.
 */
final class HookedPools {
  private HookedPools() {}

  static ThreadPoolExecutor cas(PoolConfig c) {
    if (c.hooks() == Hooks.NONE) {
      return new CasThreadPool(
          c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler());
    }
    return new CasThreadPool(
        c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler()) {
      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        c.hooks().beforeExecute(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, @Nullable Throwable failure) {
        c.hooks().afterExecute(task, failure);
      }

      @Override
      protected void terminated() {
        c.hooks().terminated();
      }
    };
  }

  static ThreadPoolExecutor lock(PoolConfig c) {
    if (c.hooks() == Hooks.NONE) {
      return new LockThreadPool(
          c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler());
    }
    return new LockThreadPool(
        c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler()) {
      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        c.hooks().beforeExecute(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, @Nullable Throwable failure) {
        c.hooks().afterExecute(task, failure);
      }

      @Override
      protected void terminated() {
        c.hooks().terminated();
      }
    };
  }

  static ThreadPoolExecutor split(PoolConfig c) {
    if (c.hooks() == Hooks.NONE) {
      return new SplitCounterThreadPool(
          c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler());
    }
    return new SplitCounterThreadPool(
        c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler()) {
      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        c.hooks().beforeExecute(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, @Nullable Throwable failure) {
        c.hooks().afterExecute(task, failure);
      }

      @Override
      protected void terminated() {
        c.hooks().terminated();
      }
    };
  }

  static ThreadPoolExecutor jdk(PoolConfig c) {
    if (c.hooks() == Hooks.NONE) {
      return new ThreadPoolExecutor(
          c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler());
    }
    return new ThreadPoolExecutor(
        c.core(), c.max(), nanos(c), NANOSECONDS, c.queue(), c.threadFactory(), c.handler()) {
      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        c.hooks().beforeExecute(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, @Nullable Throwable failure) {
        c.hooks().afterExecute(task, failure);
      }

      @Override
      protected void terminated() {
        c.hooks().terminated();
      }
    };
  }

  private static long nanos(PoolConfig config) {
    return config.keepAlive().toNanos();
  }
}
