package dev.poolbench.testkit.contract;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.testkit.Thrown;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** A call into a user's code, on a thread of its own, so that a hang there is not ours. */
public final class BackgroundCall<T> {
  private final FutureTask<T> call;
  public final Thread thread;

  public BackgroundCall(Callable<T> steps) {
    call = new FutureTask<>(steps);
    thread = new Thread(call);
    thread.setDaemon(true);
    thread.start();
  }

  public boolean isDone() {
    return call.isDone();
  }

  /** Throws {@link AssertionError}, with the cause, if the call throws or does not end in time. */
  public T result(String expectation, Duration timeout) throws InterruptedException {
    return resultOrFail("expected within " + timeout.toMillis() + " ms: " + expectation, timeout);
  }

  /** As {@link #result}, with the whole message for a call that does not end in time. */
  public T resultOrFail(String hang, Duration timeout) throws InterruptedException {
    try {
      return call.get(timeout.toNanos(), NANOSECONDS);
    } catch (TimeoutException e) {
      AssertionError failure = new AssertionError(hang, e);
      failure.setStackTrace(thread.getStackTrace());
      throw failure;
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      Throwable thrown = cause instanceof InvocationTargetException via ? via.getCause() : cause;
      throw Thrown.asBrokenRule(requireNonNullElse(thrown, e));
    }
  }
}
