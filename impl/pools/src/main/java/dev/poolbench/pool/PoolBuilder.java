package dev.poolbench.pool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.DropLog;
import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.engine.Limits;
import dev.poolbench.pool.queue.HandOffQueue;
import dev.poolbench.pool.queue.OrderedQueue;
import dev.poolbench.pool.task.Expiry;
import dev.poolbench.pool.task.SubmittedTask;
import dev.poolbench.pool.task.TaskOptions;
import dev.poolbench.pool.task.WrappedTask;
import dev.poolbench.pool.timing.TimingRecorder;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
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
  private @Nullable Boolean cleanThreads;
  private @Nullable ThreadFactory threadFactory;
  private @Nullable IntFunction<BlockingQueue<Runnable>> priorityQueue;
  private boolean removeOnCancel;
  private Growth growth = Growth.QUEUE_FIRST;
  private @Nullable UnaryOperator<Runnable> decorator;
  private @Nullable Duration window;
  private @Nullable Expiry expiry;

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

  /**
   * Sets how many tasks may wait in the pool's own {@link TaskQueue}. {@code Integer.MAX_VALUE} is
   * unbounded. With 0 a task goes straight to a worker or is rejected, and the capacity cannot be
   * changed later.
   */
  public PoolBuilder queueCapacity(int tasks) {
    capacity = tasks;
    return this;
  }

  /**
   * Gives the pool a queue, such as a {@link dev.poolbench.queue.LaneQueue}. With timing, {@code
   * maxWait} or a decorator it must be that or a {@link TaskQueue}, and is then to be used only
   * through {@code getQueue()}.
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

  /**
   * By default, workers start with nothing of the submitter that happens to start them: they
   * inherit no thread-local, and have the context class loader of the thread that builds the pool.
   * With false they keep both from that submitter for life, as the JDK's workers do.
   */
  public PoolBuilder cleanThreads(boolean clean) {
    cleanThreads = clean;
    return this;
  }

  /**
   * Leaves the threads wholly to a factory, in place of the builder's own settings for them. The
   * factory also decides what they inherit.
   */
  public PoolBuilder threadFactory(ThreadFactory factory) {
    threadFactory = requireNonNull(factory);
    return this;
  }

  /**
   * Orders the waiting tasks by the object that was given to {@code execute}, {@code submit} or
   * {@code invokeAll}: least first, and first come first served among equals. Tasks of any other
   * type come last, as do those that {@code invokeAny}, {@code CompletableFuture} or another
   * executor has wrapped. The pool then has a queue of its own, bounded by {@link #queueCapacity}.
   */
  public <T> PoolBuilder priority(Class<T> type, Comparator<? super T> order) {
    requireNonNull(type);
    requireNonNull(order);
    priorityQueue = bound -> new OrderedQueue<Runnable, T>(bound, task -> ownAs(type, task), order);
    return this;
  }

  /**
   * Makes a cancelled future give up its place in the queue. One that {@code submit} or {@code
   * invokeAll} made leaves at once. Another {@code Future} that is itself the queued task leaves
   * when {@code execute} next finds the pool full. Either takes a search of the queue. The tasks of
   * {@code CompletableFuture}, {@code ExecutorCompletionService} and {@code invokeAny} hide their
   * future, and keep their places.
   */
  public PoolBuilder removeOnCancel(boolean remove) {
    removeOnCancel = remove;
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
   *
   * <p>The result must call the task or throw. If it throws first, a future from {@code submit}
   * fails with that exception, and any other {@code Future} is cancelled. The future behind a task
   * of {@code CompletableFuture} or {@code invokeAny} is out of the pool's reach, and does not end.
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
   * Drops a task that has waited longer than this, since its caller has gone. That happens when a
   * worker reaches it, or when a submitter needs its place. It is counted in {@code
   * Snapshot.expired}, and cancelled if it is a {@code Future}. Of the others, the first, tenth,
   * hundredth and so on are logged.
   *
   * <p>A task that hides its future, as those of {@code CompletableFuture} and {@code invokeAny}
   * do, runs however long it has waited: nothing else could end that future.
   */
  public PoolBuilder maxWait(Duration longest) {
    return maxWait(longest, new DropLog());
  }

  /**
   * As {@link #maxWait(Duration)}, but passes each dropped task to a listener, on the worker or the
   * submitter that drops it. What the listener throws goes to that thread's uncaught exception
   * handler, and the thread goes on.
   */
  public PoolBuilder maxWait(Duration longest, Consumer<? super Runnable> listener) {
    expiry = new Expiry(NANOSECONDS.convert(longest), requireNonNull(listener));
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
    refuseIf(
        window != null && (window.isNegative() || window.isZero()),
        "the timing window must be positive");
    refuseIf(expiry != null && expiry.limitNanos() <= 0, "maxWait must be positive");
    BlockingQueue<Runnable> tasks = chooseQueue();
    PoolSpec spec =
        new PoolSpec(
            new Limits(core, max, NANOSECONDS.convert(keepAlive), coreTimesOut),
            tasks,
            chooseThreads(),
            policy,
            growth,
            new TaskOptions(
                decorator,
                window == null ? null : new TimingRecorder(window, System.nanoTime()),
                expiry,
                /* ownFutures= */ true,
                removeOnCancel),
            /* built= */ true);
    spec.checkMeaning(new Settings(core, max, keepAlive, ResizableQueue.capacityOf(tasks), policy));
    queueIsTaken = queue != null;
    return spec;
  }

  private BlockingQueue<Runnable> chooseQueue() {
    if (queue == null) {
      int bound = requireNonNullElse(capacity, DEFAULT_CAPACITY);
      refuseIf(bound < 0, "the queue capacity is negative");
      if (bound == 0) {
        refuseIf(priorityQueue != null, "a priority orders nothing if no task waits");
        return new HandOffQueue<>();
      }
      return priorityQueue == null ? new TaskQueue<>(bound) : priorityQueue.apply(bound);
    }
    refuseIf(capacity != null, "give a queue or a queue capacity, not both");
    refuseIf(priorityQueue != null, "give a queue or a priority, not both");
    refuseIf(queueIsTaken, "this queue already belongs to a pool");
    refuseIf(
        (window != null || decorator != null || expiry != null)
            && ResizableQueue.orNull(queue) == null,
        "maxWait, timing and decorators need a TaskQueue or a LaneQueue, since another queue may look at its tasks");
    return queue;
  }

  private ThreadFactory chooseThreads() {
    if (threadFactory != null) {
      refuseIf(
          name != null || daemon || uncaughtHandler != null || Boolean.TRUE.equals(cleanThreads),
          "a thread factory decides the name, daemon, uncaughtExceptionHandler and cleanThreads; give one or the other");
      return threadFactory;
    }
    refuseIf(name != null && name.isBlank(), "the name is blank");
    String prefix = name != null ? name : "poolbench-" + UNNAMED_POOLS.incrementAndGet();
    NamedThreads threads = new NamedThreads(prefix, daemon, uncaughtHandler);
    return requireNonNullElse(cleanThreads, true) ? threads.clean() : threads;
  }

  private static <T> @Nullable T ownAs(Class<T> type, Runnable queued) {
    Object own = SubmittedTask.callersOwn(WrappedTask.unwrap(queued));
    return type.isInstance(own) ? type.cast(own) : null;
  }

  private static void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new IllegalArgumentException(reason);
    }
  }
}
