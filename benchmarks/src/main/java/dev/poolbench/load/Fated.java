package dev.poolbench.load;

import dev.poolbench.reject.Rejections;
import dev.poolbench.testkit.PolicyType;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** A task that wants to be told when a rejection policy keeps it from a worker. */
public interface Fated extends Runnable {
  /** Called just before the submitter runs this task itself. */
  void callerRuns();

  void discarded();

  /** A policy's handler, extended to tell each task its fate. Abort tells its caller already. */
  static RejectedExecutionHandler recording(PolicyType policy) {
    RejectedExecutionHandler handler = policy.create();
    return switch (policy) {
      case ABORT, BLOCK -> handler;
      case CALLER_RUNS, SAFE_CALLER_RUNS ->
          (task, pool) -> {
            ((Fated) task).callerRuns();
            handler.rejectedExecution(task, pool);
          };
      case DISCARD -> (task, pool) -> ((Fated) task).discarded();
      case DISCARD_OLDEST -> Fated::discardOldest;
      case SAFE_DISCARD -> Rejections.discard(task -> ((Fated) task).discarded());
      case SAFE_DISCARD_OLDEST -> Rejections.discardOldest(task -> ((Fated) task).discarded());
    };
  }

  /** The JDK's handler does not say what it dropped, so this does what that one is specified to. */
  private static void discardOldest(Runnable task, ThreadPoolExecutor pool) {
    if (pool.getQueue().poll() instanceof Fated oldest) {
      oldest.discarded();
    }
    pool.execute(task);
  }
}
