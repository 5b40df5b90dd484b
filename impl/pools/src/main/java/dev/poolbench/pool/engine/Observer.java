package dev.poolbench.pool.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.task.SubmittedTask;
import dev.poolbench.pool.task.WrappedTask;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what one worker is running, for any number of watchers, without holding it up. */
final class Observer {
  // The worker puts its task on its desk, makes its progress odd, runs the task, and makes its
  // progress even before it touches the desk again, each step a release. Progress never repeats. So
  // what we read from the desk between two readings of the same odd progress belongs to that run.
  //
  // Reading the clock would cost a worker as much as a short task does. So where it has not, the
  // first watcher to see a run notes the time, which is never before the run began.

  private record Sighting(long progress, long nanos) {}

  private final PaddedLong progress;
  private final Supplier<Desk> desk;
  private final AtomicReference<Sighting> first = new AtomicReference<>(new Sighting(0, 0));

  Observer(PaddedLong progress, Supplier<Desk> desk) {
    this.progress = progress;
    this.desk = desk;
  }

  /** Null if the worker is between tasks, or moves on to another as we look. */
  @Nullable RunningTask look(Thread worker) {
    long run = progress.get();
    Desk seen = desk.get();
    Runnable queued = seen.task();
    OptionalLong start = seen.startOf(run);
    if (run % 2 == 0 || queued == null) {
      return null;
    }
    Runnable own = WrappedTask.unwrap(queued);
    Object task = requireNonNullElse(SubmittedTask.callersOwn(own), own);
    long now = System.nanoTime();
    if (progress.get() != run) {
      return null;
    }
    long since = start.orElseGet(() -> firstSeen(run, now));
    long age = Math.max(now - since, WrappedTask.nanosRun(queued, now));
    return new RunningTask(worker, task, Duration.ofNanos(Math.max(0, age)));
  }

  private long firstSeen(long run, long now) {
    // A slow watcher must not put an earlier run back in the place of a later one.
    Sighting sighting =
        requireNonNull(
            first.updateAndGet(old -> old.progress() < run ? new Sighting(run, now) : old));
    return sighting.progress() == run ? sighting.nanos() : now;
  }
}
