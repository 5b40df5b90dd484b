package dev.poolbench.sizer.load;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.reject.Rejections;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** A task that wants to be told when a rejection policy keeps it from a worker. */
public interface RejectionAwareTask extends Runnable {
  /** Called just before the submitter runs this task itself. */
  void callerRuns();

  void discarded();

  /** A policy's handler, extended to tell each task its fate. Abort tells its caller already. */
  static RejectedExecutionHandler recording(BuiltInPolicy policy) {
    RejectedExecutionHandler handler = policy.create();
    return switch (policy.kind()) {
      case ABORT, BLOCK -> handler;
      case CALLER_RUNS ->
          (task, pool) -> {
            ((RejectionAwareTask) task).callerRuns();
            handler.rejectedExecution(task, pool);
          };
      case DISCARD ->
          policy.fromJdk()
              ? (task, pool) -> ((RejectionAwareTask) task).discarded()
              : Rejections.discard(task -> ((RejectionAwareTask) task).discarded());
      case DISCARD_OLDEST ->
          policy.fromJdk()
              ? RejectionAwareTask::discardOldest
              : Rejections.discardOldest(task -> ((RejectionAwareTask) task).discarded());
    };
  }

  /** The JDK's handler does not say what it dropped, so this does what that one is specified to. */
  private static void discardOldest(Runnable task, ThreadPoolExecutor pool) {
    if (pool.getQueue().poll() instanceof RejectionAwareTask oldest) {
      oldest.discarded();
    }
    pool.execute(task);
  }
}
