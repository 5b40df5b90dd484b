package dev.poolbench.pool.task;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The future that {@code submit} makes when an option must see into it, fail it or hear of its
 * cancellation.
 *
 * @param <T> the type of the result
 */
public final class SubmittedTask<T> extends FutureTask<T> {
  // Both are dropped at the end, since a future that is kept must keep neither the task nor the
  // pool.
  private volatile @Nullable Object submitted;
  private volatile @Nullable Consumer<Runnable> onCancel;

  public SubmittedTask(Object submitted, Callable<T> call, @Nullable Consumer<Runnable> onCancel) {
    super(call);
    this.submitted = submitted;
    this.onCancel = onCancel;
  }

  /** What the caller gave to {@code execute} or {@code submit}, for a task that is still to run. */
  public static @Nullable Object callersOwn(Runnable task) {
    return task instanceof SubmittedTask<?> future ? future.submitted : task;
  }

  void fail(Throwable failure) {
    setException(failure);
  }

  @Override
  public void run() {
    // A task that has started is in no queue, so cancelling it need not search one.
    onCancel = null;
    super.run();
  }

  @Override
  protected void done() {
    Consumer<Runnable> listener = onCancel;
    onCancel = null;
    submitted = null;
    if (listener != null && isCancelled()) {
      listener.accept(this);
    }
  }
}
