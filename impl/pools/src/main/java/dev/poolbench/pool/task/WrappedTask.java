package dev.poolbench.pool.task;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.Handles;
import dev.poolbench.internal.HiddenFutures;
import dev.poolbench.pool.timing.TimingRecorder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A task as a pool with timing, a decorator or a longest wait holds it. Nothing outside the pool
 * sees one.
 *
 * <p>Not a record, since two wrappers for one task must stay distinct.
 */
public final class WrappedTask implements Runnable {
  private static final VarHandle BEGAN =
      Handles.field(MethodHandles.lookup(), "beganNanos", long.class);

  private final Runnable own;
  private final Runnable decorated;
  private final @Nullable TimingRecorder recorder;
  private final long submittedNanos;

  /** Zero until a timed task begins. */
  private volatile long beganNanos;

  public WrappedTask(
      Runnable own, Runnable decorated, @Nullable TimingRecorder recorder, long submittedNanos) {
    this.own = own;
    this.decorated = requireNonNull(decorated, "the decorator returned null");
    this.recorder = recorder;
    this.submittedNanos = submittedNanos;
  }

  /** The caller's own task. */
  public static Runnable unwrap(Runnable task) {
    return task instanceof WrappedTask wrapped ? wrapped.own : task;
  }

  /** For a task of a pool with timing or a longest wait. */
  public static long nanosWaited(Runnable task, long nowNanos) {
    return task instanceof WrappedTask wrapped ? Math.max(0, nowNanos - wrapped.submittedNanos) : 0;
  }

  /** Zero unless the task is timed, and has begun. */
  public static long nanosRun(Runnable task, long nowNanos) {
    long began = task instanceof WrappedTask wrapped ? wrapped.beganNanos : 0;
    return began == 0 ? 0 : nowNanos - began;
  }

  @Override
  public void run() {
    if (recorder == null) {
      runDecorated();
      return;
    }
    long began = System.nanoTime();
    BEGAN.setRelease(this, began);
    recorder.recordWait(began - submittedNanos, began);
    try {
      runDecorated();
    } finally {
      long ended = System.nanoTime();
      recorder.recordRun(ended - began, ended);
    }
  }

  /**
   * If the decorator's wrapper throws before it calls the task, nothing else would end its future.
   */
  private void runDecorated() {
    try {
      decorated.run();
    } catch (Throwable failure) {
      if (own instanceof SubmittedTask<?> future) {
        future.fail(failure);
      } else if (decorated != own
          && own instanceof Future<?> future
          && !HiddenFutures.mayBeIn(own)) {
        future.cancel(false);
      }
      throw failure;
    }
  }
}
