package dev.poolbench.testkit.contract.pool;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A queue that holds the first worker whose timed poll comes back empty, while a task arrives. */
final class PausedExpiry {
  private final PoolTrial trial;
  private final AtomicReference<@Nullable Thread> caught = new AtomicReference<>();
  private final RecordedTask pause;

  PausedExpiry(PoolTrial trial) {
    this.trial = trial;
    this.pause = trial.blocker();
  }

  @SuppressWarnings("unchecked")
  BlockingQueue<Runnable> queue() {
    BlockingQueue<Runnable> real = trial.queue();
    return (BlockingQueue<Runnable>)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {BlockingQueue.class},
            (proxy, method, arguments) -> call(real, method, arguments));
  }

  /** Submits a task after a worker's wait has timed out, and before that worker can act on it. */
  RecordedTask submitDuringExpiry(Executor executor) {
    pause.awaitStart();
    RecordedTask task = trial.task().giveTo(executor);
    pause.release();
    return task;
  }

  Thread worker() {
    return pause.thread();
  }

  private @Nullable Object call(Object real, Method method, Object @Nullable [] arguments)
      throws Throwable {
    Object result;
    try {
      result = method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
    boolean expired = result == null && arguments != null && method.getName().equals("poll");
    if (expired && caught.compareAndSet(null, Thread.currentThread())) {
      pause.run();
    }
    return result;
  }
}
