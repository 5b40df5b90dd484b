package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A worker is counted and its thread cannot be made, while {@code shutdown} reads the count. */
@JCStressTest
@Description("A worker that fails to start during shutdown does not keep the pool from terminating")
@RequiredFeatures({Feature.THREAD_FACTORY, Feature.QUEUE})
@Outcome(
    id = "threw",
    expect = ACCEPTABLE,
    desc =
        "The worker was counted first. Whoever came last, rollback or shutdown, terminated the pool.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first.")
@State
public class FailedStartVsShutdown {
  /** Made ahead, to keep the failure short. */
  private final Error noThread = new OutOfMemoryError("planted");

  private final ExecutorService executor =
      PoolUnderTest.create(
          PoolUnderTest.config(1, 1)
              .threadFactory(
                  worker -> {
                    throw noThread;
                  }));
  private final TrackedTask task = new TrackedTask();

  @Actor
  public void submitter() {
    try {
      task.submitTo(executor);
    } catch (OutOfMemoryError e) {
      task.record("threw");
    }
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
