package dev.poolbench.testkit.contract;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One run of a scenario. A subclass makes the pools or the queues that the steps work on. */
public abstract class Trial implements AutoCloseable {
  /** How long to wait for each thing that must happen. */
  protected final Duration timeout;

  final String tested;

  private final Queue<Thread> callers = new ConcurrentLinkedQueue<>();

  /**
   * Starts a trial.
   *
   * @param tested what messages call the object under test
   */
  protected Trial(String tested, Duration timeout) {
    this.tested = tested;
    this.timeout = timeout;
  }

  /** Starts a call on another thread, which is interrupted when the scenario ends. */
  public final <T> BackgroundCall<T> start(Callable<T> steps) {
    BackgroundCall<T> call = new BackgroundCall<>(steps);
    callers.add(call.thread);
    return call;
  }

  /** Throws {@link AssertionError} if the call throws or does not end in time. */
  public final <T> T result(String expectation, BackgroundCall<T> call)
      throws InterruptedException {
    return call.result(expectation, timeout);
  }

  final void interruptCalls() {
    callers.forEach(Thread::interrupt);
  }

  /** Runs after the steps and on their thread, so it may call the code under test. */
  @Override
  public void close() {}
}
