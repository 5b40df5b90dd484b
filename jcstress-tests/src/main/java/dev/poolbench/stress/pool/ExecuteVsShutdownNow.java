package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A task on its way into the queue meets {@code shutdownNow}. */
@JCStressTest
@Description("A task queued during shutdownNow runs, is returned or is rejected")
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "A worker took it before the drain.")
@Outcome(id = "returned", expect = ACCEPTABLE, desc = "It was queued in time for the drain.")
@Outcome(
    id = "rejected",
    expect = ACCEPTABLE,
    desc = "The shutdown came first, or the submitter saw it and took the task back.")
@Outcome(id = "lost", expect = FORBIDDEN, desc = "It was queued after the drain, or dropped by it.")
@State
public class ExecuteVsShutdownNow {
  private final ExecutorService executor = PoolUnderTest.queueing();
  private final TrackedTask task = new TrackedTask();

  @Actor
  public void submitter() {
    Jitter.pause();
    task.submitTo(executor);
  }

  @Actor
  public void stopper() {
    Jitter.pause();
    task.stop(executor);
  }

  @Arbiter
  public void fate(L_Result result) {
    result.r1 = PoolUnderTest.onceTerminated(executor, task::fate);
  }
}
