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
final class RunningTaskReader {
  // The worker puts its task in its slot, makes its progress odd, runs the task, and makes its
  // progress even before it touches the slot again, each step a release. Progress never repeats. So
  // what we read from the slot between two readings of the same odd progress belongs to that run.
  //
  // Reading the clock would cost a worker as much as a short task does. So where it has not, the
  // first watcher to see a run notes the time, which is never before the run began.

  private record FirstSeen(long progress, long nanos) {}

  private final PaddedLong progress;
  private final Supplier<CurrentTaskSlot> slot;
  private final AtomicReference<FirstSeen> first = new AtomicReference<>(new FirstSeen(0, 0));

  RunningTaskReader(PaddedLong progress, Supplier<CurrentTaskSlot> slot) {
    this.progress = progress;
    this.slot = slot;
  }

  /** Null if the worker is between tasks, or moves on to another as we look. */
  @Nullable RunningTask read(Thread worker) {
    long run = progress.get();
    CurrentTaskSlot seen = slot.get();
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
    FirstSeen earliest =
        requireNonNull(
            first.updateAndGet(old -> old.progress() < run ? new FirstSeen(run, now) : old));
    return earliest.progress() == run ? earliest.nanos() : now;
  }
}
