package dev.poolbench.pool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.engine.Limits;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link ThreadPool}. Without any setting, that is a {@link CasThreadPool} with a
 * thread for each CPU, a {@link TaskQueue} of 1,024 tasks, a keep-alive time of a minute and the
 * abort policy. To override a hook, pass the builder to a subclass's constructor.
 */
public final class PoolBuilder {
  private static final int DEFAULT_CAPACITY = 1024;
  private static final AtomicInteger UNNAMED_POOLS = new AtomicInteger();

  private @Nullable Variant variant;
  private @Nullable String name;
  private int core = Runtime.getRuntime().availableProcessors();
  private int max = core;
  private Duration keepAlive = Duration.ofMinutes(1);
  private boolean coreTimesOut;
  private @Nullable BlockingQueue<Runnable> queue;
  private boolean queueIsTaken;
  private @Nullable Integer capacity;
  private RejectedExecutionHandler policy = new ThreadPoolExecutor.AbortPolicy();
  private boolean daemon;
  private Thread.@Nullable UncaughtExceptionHandler uncaughtHandler;
  private Growth growth = Growth.QUEUE_FIRST;
  private @Nullable UnaryOperator<Runnable> decorator;
  private @Nullable Duration window;

  PoolBuilder() {}

  public PoolBuilder variant(Variant variant) {
    this.variant = requireNonNull(variant);
    return this;
  }

  /** Names the threads: {@code name-1}, {@code name-2} and so on. */
  public PoolBuilder name(String name) {
    this.name = requireNonNull(name);
    return this;
  }

  /** Sets the core and the maximum size alike. */
  public PoolBuilder size(int threads) {
    return sizes(threads, threads);
  }

  public PoolBuilder sizes(int core, int max) {
    this.core = core;
    this.max = max;
    return this;
  }

  /** Sets how long a worker above the core size stays idle before it retires. */
  public PoolBuilder keepAlive(Duration time) {
    keepAlive = requireNonNull(time);
    return this;
  }

  /** Lets core workers retire too. */
  public PoolBuilder coreThreadsTimeOut(boolean timeOut) {
    coreTimesOut = timeOut;
    return this;
  }

  /** Bounds the pool's own {@link TaskQueue}; {@code Integer.MAX_VALUE} is unbounded. */
  public PoolBuilder queueCapacity(int tasks) {
    capacity = tasks;
    return this;
  }

  /**
   * Gives the pool a queue. With timing or a decorator it must be a {@link TaskQueue}, and is then
   * to be used only through {@code getQueue()}.
   */
  public PoolBuilder queue(BlockingQueue<Runnable> queue) {
    this.queue = requireNonNull(queue);
    queueIsTaken = false;
    return this;
  }

  /**
   * Sets what happens to a task that the pool cannot take; see {@link
   * dev.poolbench.reject.Rejections}.
   */
  public PoolBuilder policy(RejectedExecutionHandler policy) {
    this.policy = requireNonNull(policy);
    return this;
  }

  public PoolBuilder daemon(boolean daemon) {
    this.daemon = daemon;
    return this;
  }

  public PoolBuilder uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
    uncaughtHandler = requireNonNull(handler);
    return this;
  }

  public PoolBuilder growth(Growth growth) {
    this.growth = requireNonNull(growth);
    return this;
  }

  /**
   * Sets a function that is called on the submitter's thread, and whose result a worker runs in the
   * task's place. That result may never run: the task can be rejected or removed, and a policy that
   * retries calls the function again.
   */
  public PoolBuilder decorator(UnaryOperator<Runnable> decorator) {
    this.decorator = requireNonNull(decorator);
    return this;
  }

  /**
   * Records queue wait and run time, since the start and for this recent window, which slides in
   * sixths.
   */
  public PoolBuilder timing(Duration recentWindow) {
    window = requireNonNull(recentWindow);
    return this;
  }

  /**
   * Creates the pool, which starts its threads as tasks come.
   *
   * @throws IllegalArgumentException if a value is invalid, or the settings cannot mean what they
   *     say
   */
  public ThreadPool build() {
    return requireNonNullElse(variant, Variant.CAS).constructor.apply(this);
  }

  PoolSpec specFor(Class<? extends ThreadPool> type) {
    refuseIf(
        variant != null && variant.type != type,
        "the builder asks for " + variant + ", but the class is " + type.getSimpleName());
    refuseIf(name != null && name.isBlank(), "the name is blank");
    refuseIf(queue != null && capacity != null, "give a queue or a queue capacity, not both");
    refuseIf(queueIsTaken, "this queue already belongs to a pool");
    refuseIf(
        window != null && (window.isNegative() || window.isZero()),
        "the timing window must be positive");
    BlockingQueue<Runnable> tasks =
        queue != null ? queue : new TaskQueue<>(requireNonNullElse(capacity, DEFAULT_CAPACITY));
    refuseIf(
        (window != null || decorator != null) && ResizableQueue.orNull(tasks) == null,
        "timing and decorators need a TaskQueue, since another queue may look at its tasks");
    Limits limits = new Limits(core, max, NANOSECONDS.convert(keepAlive), coreTimesOut);
    PoolSpec.checkMeaning(
        growth, new Settings(core, max, keepAlive, ResizableQueue.capacityOf(tasks), policy));
    queueIsTaken = queue != null;
    String prefix = name != null ? name : "poolbench-" + UNNAMED_POOLS.incrementAndGet();
    return new PoolSpec(
        limits,
        tasks,
        namedThreads(prefix, daemon, uncaughtHandler),
        policy,
        growth,
        decorator,
        window,
        true);
  }

  private static ThreadFactory namedThreads(
      String prefix, boolean daemon, Thread.@Nullable UncaughtExceptionHandler handler) {
    ThreadFactory plain = Executors.defaultThreadFactory();
    AtomicLong made = new AtomicLong();
    return worker -> {
      Thread thread = plain.newThread(worker);
      thread.setName(prefix + "-" + made.incrementAndGet());
      thread.setDaemon(daemon);
      thread.setUncaughtExceptionHandler(handler);
      return thread;
    };
  }

  private static void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new IllegalArgumentException(reason);
    }
  }
}
