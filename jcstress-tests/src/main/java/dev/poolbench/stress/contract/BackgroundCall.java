package dev.poolbench.stress.contract;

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
  final Thread thread;

  public BackgroundCall(Callable<T> steps) {
    call = new FutureTask<>(steps);
    thread = new Thread(call);
    thread.setDaemon(true);
    thread.start();
  }

  boolean isDone() {
    return call.isDone();
  }

  /** Throws {@link AssertionError}, with the cause, if the call throws or does not end in time. */
  public T result(String expectation, Duration patience) throws InterruptedException {
    try {
      return call.get(patience.toNanos(), NANOSECONDS);
    } catch (TimeoutException e) {
      throw new AssertionError("expected within " + patience.toMillis() + " ms: " + expectation, e);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      Throwable thrown = cause instanceof InvocationTargetException via ? via.getCause() : cause;
      throw Thrown.asBrokenRule(requireNonNullElse(thrown, e));
    }
  }
}
