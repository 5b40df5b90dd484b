package dev.poolbench.pool.engine;

import dev.poolbench.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where a worker shows its task to watchers. Only that worker writes it, and with no fence. */
final class CurrentTaskSlot {
  private static final VarHandle TASK =
      Handles.field(MethodHandles.lookup(), "task", Runnable.class);
  private static final VarHandle RUN =
      Handles.field(MethodHandles.lookup(), "timedRun", long.class);
  private static final VarHandle START =
      Handles.field(MethodHandles.lookup(), "startNanos", long.class);

  private volatile @Nullable Runnable task;
  private volatile long timedRun;
  private volatile long startNanos;

  CurrentTaskSlot() {}

  CurrentTaskSlot(CurrentTaskSlot old) {
    noteStart(old.timedRun, old.startNanos);
  }

  void put(Runnable begun) {
    TASK.setRelease(this, begun);
  }

  void clear() {
    TASK.setRelease(this, (Runnable) null);
  }

  /** A run is known by the worker's progress during it. */
  void noteStart(long run, long nanos) {
    START.setRelease(this, nanos);
    RUN.setRelease(this, run);
  }

  /** The task that was timed did not run, and the next one will have its number. */
  void forgetStart() {
    RUN.setRelease(this, 0L);
  }

  @Nullable Runnable task() {
    return task;
  }

  /** Empty if the worker did not look at the clock for this run. */
  OptionalLong startOf(long run) {
    return timedRun == run ? OptionalLong.of(startNanos) : OptionalLong.empty();
  }
}
