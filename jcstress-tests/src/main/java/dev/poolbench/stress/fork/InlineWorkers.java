package dev.poolbench.stress.fork;

import static java.util.Objects.requireNonNull;

import dev.poolbench.testkit.PoolConfig;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A thread factory that lets the actors run an executor's first workers on their own threads. On
 * two CPUs a third thread would hardly ever be at the right instruction at the right time.
 */
public final class InlineWorkers implements ThreadFactory {
  private final int count;
  private final AtomicInteger toKeep = new AtomicInteger();
  private final Queue<Runnable> kept = new ConcurrentLinkedQueue<>();

  public InlineWorkers(int count) {
    this.count = count;
  }

  /** An executor whose workers above the core size expire as soon as they are idle. */
  public ExecutorService createExecutor(PoolConfig config) {
    ExecutorService executor =
        PoolUnderTest.create(config.threadFactory(this).keepAlive(Duration.ofNanos(1)));
    // Only now, since a thread that is made by the constructor may be no worker.
    toKeep.set(count);
    return executor;
  }

  @Override
  public Thread newThread(Runnable worker) {
    if (toKeep.getAndDecrement() <= 0) {
      return new Thread(worker);
    }
    kept.add(worker);
    return new Thread(() -> {});
  }

  /** Runs one worker until it leaves. */
  public void runOne() {
    requireNonNull(kept.poll(), "the executor made no worker").run();
    // The executor took this thread for its own, and may have interrupted it.
    Thread.interrupted();
  }
}
