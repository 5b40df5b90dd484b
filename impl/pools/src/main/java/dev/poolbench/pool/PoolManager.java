package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.monitor.Settings;
import dev.poolbench.monitor.Snapshot;
import dev.poolbench.pool.engine.Engine;
import dev.poolbench.pool.engine.Limits;
import dev.poolbench.pool.engine.SharedState;
import dev.poolbench.pool.engine.TaskCounters;
import dev.poolbench.pool.queue.HandOffQueue;
import dev.poolbench.pool.queue.OrderedQueue;
import dev.poolbench.pool.task.WrappedTask;
import dev.poolbench.pool.timing.TimingRecorder;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator does to a running pool: read its figures and change its settings. */
final class PoolManager {
  private final ThreadPoolExecutor pool;
  private final SharedState shared;
  private final Engine engine;
  private final PoolSpec spec;
  private final @Nullable ResizableQueue<Runnable> resizable;

  /** Read once, since another queue's size and remaining capacity add up only at rest. */
  private final int firstCapacity;

  PoolManager(ThreadPoolExecutor pool, SharedState shared, Engine engine, PoolSpec spec) {
    this.pool = pool;
    this.shared = shared;
    this.engine = engine;
    this.spec = spec;
    this.resizable = ResizableQueue.orNull(shared.queue);

    this.firstCapacity = ResizableQueue.capacityOf(shared.queue);
  }

  Snapshot snapshot() {
    // Against the flow of tasks, so that one which moves on meanwhile is never counted twice.
    TaskCounters counters = shared.counters;
    long failed = counters.failed.sum();
    long completed = engine.workers.completed();
    long started = engine.workers.started();
    long withdrawn = counters.withdrawn.sum();
    long expired = counters.expired.sum();
    int depth = shared.queue.size();
    Limits limits = shared.limits();
    Optional<TimingRecorder> recorder = Optional.ofNullable(spec.options().recorder());
    return new Snapshot(
        Snapshot.State.valueOf(shared.control.state().name()),
        limits.core(),
        limits.max(),
        engine.workers.size(),
        engine.workers.active(),
        engine.workers.largest(),
        depth,
        capacity(),
        counters.accepted(started, withdrawn + expired, depth),
        completed,
        failed,
        counters.rejected.sum(),
        recorder.map(timer -> timer.read(System.nanoTime())),
        engine.workers.running().stream().findFirst().map(RunningTask::age).orElse(Duration.ZERO),
        recorder.map(timer -> longestWait()),
        expired);
  }

  private Duration longestWait() {
    Stream<Runnable> candidates;
    if (shared.queue instanceof TaskQueue) {
      candidates = Stream.ofNullable(shared.queue.peek());
    } else if (shared.queue instanceof OrderedQueue<Runnable, ?> ordered) {
      candidates = Stream.ofNullable(ordered.oldest());
    } else {
      // The head of any lane could be the oldest.
      candidates = shared.queue.stream();
    }
    long now = System.nanoTime();
    return Duration.ofNanos(
        candidates.mapToLong(task -> WrappedTask.nanosWaited(task, now)).max().orElse(0));
  }

  synchronized Settings settings() {
    return settingsWith(shared.limits());
  }

  /** One at a time, so that two changes never mix. The path of a task does not take this lock. */
  synchronized Reconfiguration reconfigure(UnaryOperator<Settings> change) {
    Limits old;
    Limits wanted;
    Settings before;
    Settings after;
    do {
      old = shared.limits();
      before = settingsWith(old);
      after = change.apply(before);
      wanted =
          new Limits(
              after.coreSize(),
              after.maxSize(),
              NANOSECONDS.convert(after.keepAlive()),
              old.coreTimesOut());
      check(before, after);
      // The setters take no lock, so one may have come in between.
    } while (!engine.replaceLimits(old, wanted));

    boolean wasFull = shared.queue.remainingCapacity() == 0;
    if (after.policy() != before.policy()) {
      pool.setRejectedExecutionHandler(after.policy());
    }
    if (resizable != null && after.queueCapacity() != before.queueCapacity()) {
      resizable.setCapacity(after.queueCapacity());
    }
    boolean onlyMaxRose =
        after.maxSize() > before.maxSize() && after.coreSize() <= before.coreSize();
    boolean pastCore = onlyMaxRose || wasFull || shared.queue.remainingCapacity() == 0;
    engine.serveBacklog(pastCore ? shared::maxSize : shared::owedToBacklog);
    return new Reconfiguration(before, after);
  }

  private void check(Settings before, Settings after) {
    if (after.queueCapacity() != before.queueCapacity()) {
      if (resizable == null) {
        throw new IllegalArgumentException(
            "only a TaskQueue's or LaneQueue's capacity can change, and this pool has a "
                + shared.queue.getClass().getName());
      }
      if (before.queueCapacity() == 0 || after.queueCapacity() == 0) {
        throw new IllegalArgumentException(HandOffQueue.FIXED_CAPACITY);
      }
      ResizableQueue.requirePositive(after.queueCapacity());
    }
    // The plain setters are not held to this, and what they have done must not block other changes.
    boolean reshaped =
        !after.withKeepAlive(before.keepAlive()).withPolicy(before.policy()).equals(before);
    if (reshaped) {
      spec.checkMeaning(after);
    }
  }

  private Settings settingsWith(Limits limits) {
    return new Settings(
        limits.core(),
        limits.max(),
        Duration.ofNanos(limits.keepAliveNanos()),
        capacity(),
        pool.getRejectedExecutionHandler());
  }

  private int capacity() {
    return resizable != null ? resizable.getCapacity() : firstCapacity;
  }
}
