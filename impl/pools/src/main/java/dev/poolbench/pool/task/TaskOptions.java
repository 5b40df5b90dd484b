package dev.poolbench.pool.task;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.pool.timing.TimingRecorder;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The builder's options that touch each task.
 *
 * @param recorder null unless timing is on
 * @param ownFutures whether {@code submit} makes a {@link SubmittedTask}, and not the JDK's future
 */
public record TaskOptions(
    @Nullable UnaryOperator<Runnable> decorator,
    @Nullable TimingRecorder recorder,
    @Nullable Expiry expiry,
    boolean ownFutures,
    boolean removeOnCancel) {
  public static final TaskOptions NONE = new TaskOptions(null, null, null, false, false);

  /** What makes a {@link WrappedTask} of a task, or null if tasks are queued as they are. */
  public @Nullable UnaryOperator<Runnable> wrapper() {
    boolean clocked = recorder != null || expiry != null;
    if (decorator == null && !clocked) {
      return null;
    }
    UnaryOperator<Runnable> decorate = requireNonNullElse(decorator, UnaryOperator.identity());
    return task ->
        new WrappedTask(task, decorate.apply(task), recorder, clocked ? System.nanoTime() : 0);
  }
}
