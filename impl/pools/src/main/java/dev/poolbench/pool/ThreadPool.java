package dev.poolbench.pool;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.DropLog;
import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.internal.jfr.EventLoader;
import dev.poolbench.monitor.ManagedPool;
import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.monitor.Settings;
import dev.poolbench.monitor.Snapshot;
import dev.poolbench.pool.control.Control;
import dev.poolbench.pool.control.RunState;
import dev.poolbench.pool.engine.Engine;
import dev.poolbench.pool.engine.FullQueueAdmission;
import dev.poolbench.pool.engine.PoolHooks;
import dev.poolbench.pool.engine.SharedState;
import dev.poolbench.pool.queue.UnwrappingQueue;
import dev.poolbench.pool.task.SubmittedTask;
import dev.poolbench.pool.task.TaskOptions;
import dev.poolbench.pool.task.WrappedTask;
import dev.poolbench.pool.timing.TimingRecorder;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadPoolExecutor} with an engine of its own. Create or extend a {@link CasThreadPool},
 * {@link LockThreadPool} or {@link SplitCounterThreadPool}; each is fastest with a {@link
 * dev.poolbench.queue.TaskQueue} and works with any {@link BlockingQueue}.
 *
 * <p>Every task given to {@link #execute} meets exactly one fate: it runs once, goes to the
 * rejection handler, is removed by the caller, is returned by {@link #shutdownNow}, or expires
 * under the builder's {@code maxWait}. What a thread did before {@code execute} happens-before the
 * task, and every task happens-before {@link #terminated} and a successful {@link
 * #awaitTermination}.
 *
 * <p>It behaves as its superclass is documented to, and is stricter in four cases:
 *
 * <ul>
 *   <li>The size setters are atomic, so the core size never exceeds the maximum.
 *   <li>A worker that expires as a task is queued is replaced, if the task would otherwise wait
 *       behind busy workers below the core size.
 *   <li>When {@code execute} throws because no thread could start, the task is not left queued.
 *   <li>When a shutdown refuses a worker that is being started, the tasks queued for it still run.
 * </ul>
 *
 * <p>A pool from the {@linkplain #builder builder} rejects a task only when its workers and its
 * capacity are all taken. If the queue is full while a worker is free, {@code execute} waits
 * briefly, until that worker takes a task.
 */
public abstract class ThreadPool extends ThreadPoolExecutor implements ManagedPool, AutoCloseable {
  // The superclass lends its type, which rejection handlers and metrics libraries ask for. It never
  // starts a thread.

  private final SharedState shared;
  private final Engine engine;
  private final PoolManager manager;
  private final Backlog backlog;
  private final TaskOptions options;
  private final boolean built;

  /** Null if a full queue is reason enough to reject a task, as it is in the JDK. */
  private final @Nullable FullQueueAdmission fullQueue;

  /** Null unless timing, a decorator or a longest wait is on. */
  private final @Nullable UnaryOperator<Runnable> wrap;

  private final List<IntConsumer> fullActions = new CopyOnWriteArrayList<>();

  private volatile ThreadFactory threadFactory;
  private volatile RejectedExecutionHandler handler;

  @SuppressWarnings("this-escape") // The engine calls back only once the pool is in use.
  ThreadPool(Control control, PoolSpec spec) {
    super(
        spec.limits().core(),
        spec.limits().max(),
        spec.limits().keepAliveNanos(),
        TimeUnit.NANOSECONDS,
        spec.queue(),
        spec.threadFactory(),
        spec.handler());
    options = spec.options();
    wrap = options.wrapper();
    shared =
        new SharedState(
            control,
            spec.queue(),
            spec.limits(),
            spec.growth() == Growth.THREADS_FIRST,
            options.expiry());
    engine = new Engine(shared, new Overridable());
    manager = new PoolManager(this, shared, engine, spec);
    BlockingQueue<Runnable> ownTasks =
        wrap == null
            ? spec.queue()
            : new UnwrappingQueue(requireNonNull(ResizableQueue.orNull(spec.queue())), wrap);
    backlog = new Backlog(ownTasks, engine, shared, new DropLog());
    built = spec.built();
    fullQueue = spec.isBuiltOnKnownQueue() ? new FullQueueAdmission(shared, engine) : null;
    threadFactory = spec.threadFactory();
    handler = spec.handler();
  }

  /**
   * Begins to describe a pool, with safe defaults and the options that the JDK's constructors lack.
   */
  public static PoolBuilder builder() {
    return new PoolBuilder();
  }

  @Override
  public void execute(Runnable task) {
    requireNonNull(task);
    Runnable queued = wrap == null ? task : wrap.apply(task);
    if (EventLoader.hasRecorder() && shared.events.areOn()) {
      shared.events.submitted(task);
    }
    if (!engine.admit(queued) && !admitAfterAll(queued)) {
      reject(task);
    }
  }

  private boolean admitAfterAll(Runnable queued) {
    if (isShutdown()) {
      return false;
    }
    if (options.removeOnCancel()) {
      // A future that the pool did not make cannot tell it of a cancellation.
      backlog.purge();
    } else {
      backlog.expireStale();
    }
    boolean mayHaveRoom = options.removeOnCancel() || !fullActions.isEmpty();
    while (true) {
      // Read before the attempt, so that growth which another submitter brings about shows too.
      int max = shared.maxSize();
      if (fullQueue != null ? fullQueue.admit(queued) : mayHaveRoom && engine.admit(queued)) {
        return true;
      }
      fullActions.forEach(action -> action.accept(max));
      if (fullActions.isEmpty() || shared.maxSize() <= max) {
        return false;
      }
    }
  }

  /**
   * From now on, runs an action on the submitter's thread whenever a task is about to be rejected
   * because the pool is full. If the maximum size has then risen, {@code execute} tries again.
   *
   * @param action is given the maximum size at which the pool was full; several submitters may
   *     report the same one
   * @return what withdraws the action
   */
  public Runnable whenFull(IntConsumer action) {
    fullActions.add(requireNonNull(action));
    return () -> fullActions.remove(action);
  }

  private void reject(Runnable task) {
    shared.counters.rejected.increment();
    if (shared.events.areOn()) {
      shared.events.rejected(task);
    }
    handler.rejectedExecution(task, this);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return needsOwnFutures() ? ownFuture(task, task) : super.newTaskFor(task);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return needsOwnFutures()
        ? ownFuture(task, Executors.callable(task, result))
        : super.newTaskFor(task, result);
  }

  private boolean needsOwnFutures() {
    // An event names the class that was submitted, which the JDK's future hides.
    return options.ownFutures() || shared.events.areOn();
  }

  private <T> RunnableFuture<T> ownFuture(Object submitted, Callable<T> call) {
    return new SubmittedTask<>(submitted, call, options.removeOnCancel() ? backlog::remove : null);
  }

  /**
   * Sets both sizes in one step, in either direction, as {@link #reconfigure} does.
   *
   * @throws IllegalArgumentException if the sizes are not valid, in which case nothing has changed
   */
  public void resize(int coreSize, int maxSize) {
    manager.reconfigure(now -> now.withSizes(coreSize, maxSize));
  }

  @Override
  public Reconfiguration reconfigure(UnaryOperator<Settings> change) {
    return manager.reconfigure(change);
  }

  @Override
  public Settings settings() {
    return manager.settings();
  }

  @Override
  public Snapshot snapshot() {
    return manager.snapshot();
  }

  @Override
  public List<RunningTask> running() {
    return engine.workers.running();
  }

  /**
   * From now on, tells one listener of each task's wait as it starts, and the other of its run time
   * as it ends, in nanoseconds and on its worker. What they throw goes to that thread's uncaught
   * exception handler, and the worker goes on.
   *
   * @throws IllegalStateException unless the pool was built with timing
   */
  public void addTimingListeners(LongConsumer waits, LongConsumer runs) {
    TimingRecorder recorder = options.recorder();
    if (recorder == null) {
      throw new IllegalStateException("the pool was built without timing");
    }
    recorder.addListeners(requireNonNull(waits), requireNonNull(runs));
  }

  /**
   * Adds one to {@link Snapshot#failed}, for a task whose framework keeps its exception from us.
   */
  public void countFailure() {
    shared.counters.failed.increment();
  }

  @Override
  public Runnable whenTerminated(Runnable action) {
    return engine.tidied.add(action);
  }

  @Override
  public boolean prestartCoreThread() {
    return engine.prestartCoreWorker();
  }

  @Override
  public int prestartAllCoreThreads() {
    int started = 0;
    while (engine.prestartCoreWorker()) {
      started++;
    }
    return started;
  }

  @Override
  public BlockingQueue<Runnable> getQueue() {
    return backlog.queue();
  }

  @Override
  public boolean remove(Runnable task) {
    return backlog.remove(task);
  }

  @Override
  public void purge() {
    backlog.purge();
  }

  @Override
  public void shutdown() {
    engine.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> unstarted = engine.shutdownNow();
    unstarted.replaceAll(WrappedTask::unwrap);
    return unstarted;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return engine.awaitTermination(unit.toNanos(timeout));
  }

  /**
   * Shuts the pool down and waits until it has terminated. If the caller is interrupted meanwhile,
   * the pool is stopped as by {@link #shutdownNow}, the wait goes on, and the interrupt is restored
   * on return.
   *
   * <p>Nobody then gets the waiting tasks, so a pool from the builder cancels those that are
   * futures, and logs the others. A task that hides its future, as those of {@code
   * CompletableFuture} do, still runs, with the interrupt flag set, since nothing else could end
   * that future.
   */
  @Override
  public void close() {
    if (isTerminated()) {
      return;
    }
    shutdown();
    boolean interrupted = false;
    while (!isTerminated()) {
      try {
        awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        if (!interrupted) {
          stopForClose();
        }
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void stopForClose() {
    if (built && backlog.dropAllButHiddenFutures()) {
      engine.interruptEveryTask();
    } else {
      List<Runnable> unstarted = shutdownNow();
      if (built) {
        // A submitter that raced with the shutdown may have queued one more.
        unstarted.forEach(backlog::end);
      }
    }
  }

  @Override
  public boolean isShutdown() {
    return shared.control.state() != RunState.RUNNING;
  }

  @Override
  public boolean isTerminating() {
    RunState state = shared.control.state();
    return state != RunState.RUNNING && state != RunState.TERMINATED;
  }

  @Override
  public boolean isTerminated() {
    return shared.control.state() == RunState.TERMINATED;
  }

  @Override
  public int getCorePoolSize() {
    return shared.limits().core();
  }

  @Override
  public void setCorePoolSize(int corePoolSize) {
    engine.changeLimits(limits -> limits.withCore(corePoolSize));
  }

  @Override
  public int getMaximumPoolSize() {
    return shared.limits().max();
  }

  @Override
  public void setMaximumPoolSize(int maximumPoolSize) {
    engine.changeLimits(limits -> limits.withMax(maximumPoolSize));
  }

  @Override
  public long getKeepAliveTime(TimeUnit unit) {
    return unit.convert(shared.limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public void setKeepAliveTime(long time, TimeUnit unit) {
    // A bad time is reported before a null unit, as in the JDK.
    engine.changeLimits(
        limits -> limits.withKeepAliveNanos(time).withKeepAliveNanos(unit.toNanos(time)));
  }

  @Override
  public boolean allowsCoreThreadTimeOut() {
    return shared.limits().coreTimesOut();
  }

  @Override
  public void allowCoreThreadTimeOut(boolean value) {
    engine.changeLimits(limits -> limits.withCoreTimesOut(value));
  }

  @Override
  public ThreadFactory getThreadFactory() {
    return threadFactory;
  }

  @Override
  public void setThreadFactory(ThreadFactory threadFactory) {
    this.threadFactory = requireNonNull(threadFactory);
  }

  @Override
  public RejectedExecutionHandler getRejectedExecutionHandler() {
    return handler;
  }

  @Override
  public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
    this.handler = requireNonNull(handler);
  }

  @Override
  public int getPoolSize() {
    return engine.workers.size();
  }

  @Override
  public int getActiveCount() {
    return engine.workers.active();
  }

  @Override
  public int getLargestPoolSize() {
    return engine.workers.largest();
  }

  @Override
  public long getTaskCount() {
    return engine.workers.started() + shared.queue.size();
  }

  @Override
  public long getCompletedTaskCount() {
    return engine.workers.completed();
  }

  /** Returns the pool's identity, state and counts, in the form that the JDK's pool uses. */
  @Override
  public String toString() {
    String state =
        switch (shared.control.state()) {
          case RUNNING -> "Running";
          case SHUTDOWN, STOP, TIDYING -> "Shutting down";
          case TERMINATED -> "Terminated";
        };
    // Not String.format: the abort policy calls this for every rejection.
    return getClass().getName()
        + "@"
        + Integer.toHexString(hashCode())
        + "["
        + state
        + ", pool size = "
        + engine.workers.size()
        + ", active threads = "
        + engine.workers.active()
        + ", queued tasks = "
        + shared.queue.size()
        + ", completed tasks = "
        + engine.workers.completed()
        + "]";
  }

  @Override
  protected void beforeExecute(Thread thread, Runnable task) {}

  @Override
  protected void afterExecute(Runnable task, @Nullable Throwable failure) {}

  @Override
  protected void terminated() {}

  /** Lets the engine call the hooks, which are protected. */
  private final class Overridable implements PoolHooks {
    @Override
    public ThreadFactory threadFactory() {
      return getThreadFactory();
    }

    @Override
    public void beforeExecute(Thread thread, Runnable task) {
      ThreadPool.this.beforeExecute(thread, task);
    }

    @Override
    public void afterExecute(Runnable task, @Nullable Throwable failure) {
      ThreadPool.this.afterExecute(task, failure);
    }

    @Override
    public void terminated() {
      ThreadPool.this.terminated();
    }
  }
}
