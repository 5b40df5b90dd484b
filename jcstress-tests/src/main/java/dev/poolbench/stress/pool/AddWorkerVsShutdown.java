package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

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

/** The first task of a pool, which gets a worker of its own, meets {@code shutdown}. */
@JCStressTest
@Description(
    "A task that needs a new worker during shutdown runs before termination or is rejected")
@Outcome(
    id = "ran",
    expect = ACCEPTABLE,
    desc = "The worker was counted first, so termination waited for it.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first.")
@State
public class AddWorkerVsShutdown {
  private final ExecutorService executor = PoolUnderTest.create(PoolUnderTest.config(1, 1));
  private final TrackedTask task = new TrackedTask();

  @Actor
  public void submitter() {
    task.submitTo(executor);
  }

  @Actor
  public void closer() {
    Jitter.pause();
    executor.shutdown();
  }

  @Arbiter
  public void fate(L_Result result) {
    result.r1 = PoolUnderTest.onceTerminated(executor, task::fate);
  }
}
