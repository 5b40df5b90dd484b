package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import dev.poolbench.testkit.Feature;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two submitters find an empty pool with room for one core worker. */
@JCStressTest
@Description("Two submitters never take the last core worker slot both")
@Outcome(
    id = "ran and ran on one thread",
    expect = ACCEPTABLE,
    desc = "One won the slot, and the other's task was queued.")
@Outcome(
    id = "ran and ran on two threads",
    expect = FORBIDDEN,
    desc = "Both passed the bound before either was counted.")
@State
public class AddWorkerAtCore {
  // Where the queue is ours to give, room above the core shows that the core is what held.
  private final ExecutorService executor =
      PoolUnderTest.create(PoolUnderTest.config(1, PoolUnderTest.has(Feature.QUEUE) ? 2 : 1));
  private final TrackedTask left = new TrackedTask();
  private final TrackedTask right = new TrackedTask();

  @Actor
  public void leftSubmitter() {
    left.submitTo(executor);
  }

  @Actor
  public void rightSubmitter() {
    right.submitTo(executor);
  }

  @Arbiter
  public void count(L_Result result) {
    result.r1 =
        PoolUnderTest.finish(
            executor,
            () ->
                left.fate()
                    + " and "
                    + right.fate()
                    + (left.thread() == right.thread() ? " on one thread" : " on two threads"));
  }
}
