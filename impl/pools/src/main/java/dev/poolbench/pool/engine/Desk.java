package dev.poolbench.pool.engine;

import dev.poolbench.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Where a worker shows its task to watchers. Only that worker writes it, and with no fence. */
final class Desk {
  /** In place of a start that the worker did not look up. */
  static final long UNTIMED = Long.MIN_VALUE;

  private static final VarHandle TASK =
      Handles.field(MethodHandles.lookup(), "task", Runnable.class);
  private static final VarHandle SINCE =
      Handles.field(MethodHandles.lookup(), "sinceNanos", long.class);

  private volatile @Nullable Runnable task;
  private volatile long sinceNanos;

  void put(Runnable begun, long nanos) {
    SINCE.setRelease(this, nanos);
    TASK.setRelease(this, begun);
  }

  void clear() {
    TASK.setRelease(this, (Runnable) null);
  }

  @Nullable Runnable task() {
    return task;
  }

  long sinceNanos() {
    return sinceNanos;
  }
}
