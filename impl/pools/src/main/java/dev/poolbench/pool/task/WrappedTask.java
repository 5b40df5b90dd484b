package dev.poolbench.pool.task;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.HiddenFutures;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A task as a pool with timing or a decorator holds it. Nothing outside the pool sees one.
 *
 * <p>Not a record, since two wrappers for one task must stay distinct.
 */
public final class WrappedTask implements Runnable {
  private final Runnable own;
  private final Runnable decorated;
  private final @Nullable TimingRecorder recorder;
  private final long submittedNanos;

  public WrappedTask(Runnable own, Runnable decorated, @Nullable TimingRecorder recorder) {
    this.own = own;
    this.decorated = requireNonNull(decorated, "the decorator returned null");
    this.recorder = recorder;
    this.submittedNanos = recorder == null ? 0 : System.nanoTime();
  }

  /** The caller's own task. */
  public static Runnable unwrap(Runnable task) {
    return task instanceof WrappedTask wrapped ? wrapped.own : task;
  }

  @Override
  public void run() {
    if (recorder == null) {
      runDecorated();
      return;
    }
    long began = System.nanoTime();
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
