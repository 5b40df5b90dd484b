package dev.poolbench.pool.task;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The future that {@code submit} makes in a pool from the builder, which can see into it, fail it
 * and hear of its cancellation.
 *
 * @param <T> the type of the result
 */
public final class SubmittedTask<T> extends FutureTask<T> {
  // Both are dropped at the end, since a future that is kept must keep neither the task nor the
  // pool. They need no fence, which would slow every submit: the queue publishes the first values,
  // and a late reader of one only searches the queue in vain, or sees a task that has just ended.
  private @Nullable Object submitted;
  private @Nullable Consumer<Runnable> onCancel;

  /** A task that is cancelled but runs on is the very one that a watcher asks about. */
  private boolean started;

  public SubmittedTask(Object submitted, Callable<T> call, @Nullable Consumer<Runnable> onCancel) {
    super(call);
    this.submitted = submitted;
    this.onCancel = onCancel;
  }

  /** What the caller gave to {@code execute} or {@code submit}, for a task that has not ended. */
  public static @Nullable Object callersOwn(Runnable task) {
    return task instanceof SubmittedTask<?> future ? future.submitted : task;
  }

  /** Whether the task is one of these, and its code has returned or thrown. */
  public static boolean hasResult(Runnable task) {
    return task instanceof SubmittedTask<?> future && future.isDone() && !future.isCancelled();
  }

  void fail(Throwable failure) {
    setException(failure);
  }

  /** Cancelling it from now on need not search the queue. */
  void leftTheQueue() {
    onCancel = null;
  }

  @Override
  public void run() {
    leftTheQueue();
    started = true;
    try {
      super.run();
    } finally {
      submitted = null;
    }
  }

  @Override
  protected void done() {
    Consumer<Runnable> listener = onCancel;
    onCancel = null;
    if (!started) {
      submitted = null;
    }
    if (listener != null && isCancelled()) {
      listener.accept(this);
    }
  }
}
