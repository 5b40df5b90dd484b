package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.QueueFactory;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** One pool under measurement, with a fixed number of workers. */
public final class MeasuredPool implements AutoCloseable {
  /** The {@code queue} of a pool that brings its own. */
  public static final String OWN_QUEUE = "own";

  /** The pool that the others are measured against. */
  public static final String BASELINE = "jdk";

  /** How long to wait for tasks before calling them lost. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ExecutorService executor;

  MeasuredPool(String pool, PoolConfig config) {
    this(BuiltInPool.named(pool).create(config));
  }

  MeasuredPool(ExecutorService executor) {
    this.executor = executor;
    if (executor instanceof ThreadPoolExecutor managed) {
      managed.prestartAllCoreThreads();
    }
  }

  static PoolConfig config(QueueFactory queues, int capacity, int workers) {
    return new PoolConfig(workers, workers, queues.create(capacity))
        .threadFactory(MeasuredPool::daemon);
  }

  static QueueFactory queues(String pool, String queue) {
    return queue.equals(OWN_QUEUE)
        ? BuiltInQueue.LINKED
        : Queues.forPool(BuiltInPool.named(pool), Queues.named(queue));
  }

  /** A thread left behind by a failed benchmark must not hold up its fork's exit. */
  static Thread daemon(Runnable worker) {
    Thread thread = new Thread(worker);
    thread.setDaemon(true);
    return thread;
  }

  ExecutorService executor() {
    return executor;
  }

  ThreadPoolExecutor managed() {
    return (ThreadPoolExecutor) executor;
  }

  /** Waits for tasks that were accepted, and fails the benchmark if some never run. */
  static void await(CountDownLatch tasks) throws InterruptedException {
    if (!tasks.await(PATIENCE.toNanos(), NANOSECONDS)) {
      throw new IllegalStateException(
          tasks.getCount() + " accepted tasks did not run within " + PATIENCE.toSeconds() + " s");
    }
  }

  @Override
  public void close() {
    executor.shutdown();
    try {
      if (!executor.awaitTermination(PATIENCE.toNanos(), NANOSECONDS)) {
        throw new IllegalStateException("the pool did not terminate");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
