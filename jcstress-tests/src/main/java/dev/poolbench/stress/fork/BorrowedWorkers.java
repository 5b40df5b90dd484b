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
 * A thread factory that hands an executor's first workers to the actors, who run them. On two CPUs
 * a third thread would hardly ever be at the right instruction at the right time.
 */
public final class BorrowedWorkers implements ThreadFactory {
  private final int count;
  private final AtomicInteger toBorrow = new AtomicInteger();
  private final Queue<Runnable> borrowed = new ConcurrentLinkedQueue<>();

  public BorrowedWorkers(int count) {
    this.count = count;
  }

  /** An executor whose workers above the core size expire as soon as they are idle. */
  public ExecutorService lendTo(PoolConfig config) {
    ExecutorService executor =
        Subject.create(config.threadFactory(this).keepAlive(Duration.ofNanos(1)));
    // Only now, since a thread that is made by the constructor may be no worker.
    toBorrow.set(count);
    return executor;
  }

  @Override
  public Thread newThread(Runnable worker) {
    if (toBorrow.getAndDecrement() <= 0) {
      return new Thread(worker);
    }
    borrowed.add(worker);
    return new Thread(() -> {});
  }

  /** Runs one worker until it leaves. */
  public void runOne() {
    requireNonNull(borrowed.poll(), "the executor made no worker").run();
    // The executor took this thread for its own, and may have interrupted it.
    Thread.interrupted();
  }
}
