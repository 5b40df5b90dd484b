package dev.poolbench.testkit;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** The settings for one executor: the arguments of the JDK pool's constructor, and its hooks. */
public final class PoolConfig {
  private final int core;
  private final int max;
  private final BlockingQueue<Runnable> queue;
  private Duration keepAlive = Duration.ofHours(1);
  private ThreadFactory threadFactory = Executors.defaultThreadFactory();
  private RejectedExecutionHandler handler = new ThreadPoolExecutor.AbortPolicy();
  private Hooks hooks = Hooks.NONE;

  /** Starts with an hour's keep-alive, the default thread factory and the abort policy. */
  public PoolConfig(int core, int max, BlockingQueue<Runnable> queue) {
    this.core = core;
    this.max = max;
    this.queue = queue;
  }

  public int core() {
    return core;
  }

  public int max() {
    return max;
  }

  public BlockingQueue<Runnable> queue() {
    return queue;
  }

  public Duration keepAlive() {
    return keepAlive;
  }

  public PoolConfig keepAlive(Duration keepAlive) {
    this.keepAlive = keepAlive;
    return this;
  }

  public ThreadFactory threadFactory() {
    return threadFactory;
  }

  public PoolConfig threadFactory(ThreadFactory threadFactory) {
    this.threadFactory = threadFactory;
    return this;
  }

  public RejectedExecutionHandler handler() {
    return handler;
  }

  public PoolConfig handler(RejectedExecutionHandler handler) {
    this.handler = handler;
    return this;
  }

  public Hooks hooks() {
    return hooks;
  }

  public PoolConfig hooks(Hooks hooks) {
    this.hooks = hooks;
    return this;
  }
}
