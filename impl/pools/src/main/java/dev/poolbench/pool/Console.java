package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.monitor.Settings;
import dev.poolbench.monitor.Snapshot;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an operator does to a running pool: read its figures and change its settings. */
final class Console {
  private final Engine engine;
  private final Blueprint blueprint;
  private final @Nullable TimingRecorder recorder;

  /** Read once, since another queue's size and remaining capacity add up only at rest. */
  private final int firstCapacity;

  Console(Engine engine, Blueprint blueprint, @Nullable TimingRecorder recorder) {
    this.engine = engine;
    this.blueprint = blueprint;
    this.recorder = recorder;
    this.firstCapacity = Blueprint.capacityOf(engine.queue);
  }

  Snapshot snapshot() {
    // Against the flow of tasks, so that one which moves on meanwhile is never counted twice.
    Tally tally = engine.tally;
    long failed = tally.failed.sum();
    long completed = engine.roster.completed();
    long started = engine.roster.started();
    long withdrawn = tally.withdrawn.sum();
    int depth = engine.queue.size();
    Limits limits = engine.limits();
    return new Snapshot(
        Snapshot.State.valueOf(engine.control.glanceAtState().name()),
        limits.core(),
        limits.max(),
        engine.roster.size(),
        engine.roster.active(),
        engine.roster.largest(),
        depth,
        capacity(),
        tally.accepted(started, withdrawn, depth),
        completed,
        failed,
        tally.rejected.sum(),
        Optional.ofNullable(recorder).map(timer -> timer.read(System.nanoTime())));
  }

  synchronized Settings settings() {
    return settingsWith(engine.limits());
  }

  /** One at a time, so that two changes never mix. Submitters and workers do not take this lock. */
  synchronized Reconfiguration reconfigure(UnaryOperator<Settings> change) {
    Limits old;
    Limits wanted;
    Settings before;
    Settings after;
    do {
      old = engine.limits();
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

    boolean wasFull = engine.queue.remainingCapacity() == 0;
    if (after.policy() != before.policy()) {
      engine.pool.setRejectedExecutionHandler(after.policy());
    }
    if (after.queueCapacity() != before.queueCapacity()) {
      ((TaskQueue<Runnable>) engine.queue).setCapacity(after.queueCapacity());
    }
    boolean onlyMaxRose =
        after.maxSize() > before.maxSize() && after.coreSize() <= before.coreSize();
    boolean pastCore = onlyMaxRose || wasFull || engine.queue.remainingCapacity() == 0;
    engine.serveBacklog(pastCore ? wanted.max() : engine.owedToBacklog());
    return new Reconfiguration(before, after);
  }

  private void check(Settings before, Settings after) {
    if (after.queueCapacity() != before.queueCapacity()) {
      if (!(engine.queue instanceof TaskQueue)) {
        throw new IllegalArgumentException(
            "only a TaskQueue's capacity can change, and this pool has a "
                + engine.queue.getClass().getName());
      }
      if (after.queueCapacity() <= 0) {
        throw new IllegalArgumentException(
            "capacity must be positive, not " + after.queueCapacity());
      }
    }
    // The plain setters are not held to this, and what they have done must not block other changes.
    boolean reshaped =
        !after.withKeepAlive(before.keepAlive()).withPolicy(before.policy()).equals(before);
    if (blueprint.built() && reshaped) {
      Blueprint.checkMeaning(blueprint.growth(), after);
    }
  }

  private Settings settingsWith(Limits limits) {
    return new Settings(
        limits.core(),
        limits.max(),
        Duration.ofNanos(limits.keepAliveNanos()),
        capacity(),
        engine.pool.getRejectedExecutionHandler());
  }

  private int capacity() {
    return engine.queue instanceof TaskQueue<Runnable> tasks ? tasks.getCapacity() : firstCapacity;
  }
}
