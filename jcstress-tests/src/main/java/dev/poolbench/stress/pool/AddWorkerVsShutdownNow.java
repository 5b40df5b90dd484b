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

/** The first task of a pool would sleep for ever, and meets {@code shutdownNow}. */
@JCStressTest
@Description(
    "A sleeper that needs a new worker during shutdownNow is interrupted, returned or rejected")
@Outcome(
    id = "interrupted",
    expect = ACCEPTABLE,
    desc = "The worker was counted first, and got the interrupt or saw STOP.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first.")
@Outcome(
    id = "returned",
    expect = ACCEPTABLE,
    desc = "The executor queues even its first task, and the drain found it.")
@State
public class AddWorkerVsShutdownNow {
  private final ExecutorService executor = PoolUnderTest.create(PoolUnderTest.config(1, 1));
  private final TrackedTask sleeper = TrackedTask.sleeper();

  @Actor
  public void submitter() {
    sleeper.submitTo(executor);
  }

  @Actor
  public void stopper() {
    Jitter.pause();
    sleeper.stop(executor);
  }

  @Arbiter
  public void fate(L_Result result) {
    result.r1 = PoolUnderTest.onceTerminated(executor, sleeper::fate);
    sleeper.release();
  }
}
