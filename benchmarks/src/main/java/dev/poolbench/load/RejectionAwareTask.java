package dev.poolbench.load;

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
    return switch (policy) {
      case ABORT, BLOCK -> handler;
      case CALLER_RUNS, SAFE_CALLER_RUNS ->
          (task, pool) -> {
            ((RejectionAwareTask) task).callerRuns();
            handler.rejectedExecution(task, pool);
          };
      case DISCARD -> (task, pool) -> ((RejectionAwareTask) task).discarded();
      case DISCARD_OLDEST -> RejectionAwareTask::discardOldest;
      case SAFE_DISCARD -> Rejections.discard(task -> ((RejectionAwareTask) task).discarded());
      case SAFE_DISCARD_OLDEST ->
          Rejections.discardOldest(task -> ((RejectionAwareTask) task).discarded());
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
