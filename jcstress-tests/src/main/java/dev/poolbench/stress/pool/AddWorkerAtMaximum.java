package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two submitters find a queue that refuses them, and room for one more worker. */
@JCStressTest
@Description("Two submitters never take the pool past its maximum size")
@RequiredFeatures(Feature.QUEUE)
@Outcome(id = "ran, rejected", expect = ACCEPTABLE, desc = "The left submitter won the last slot.")
@Outcome(id = "rejected, ran", expect = ACCEPTABLE, desc = "The right submitter won the last slot.")
@Outcome(
    id = "ran, ran",
    expect = FORBIDDEN,
    desc = "Both passed the bound before either was counted.")
@State
public class AddWorkerAtMaximum {
  private final TwoBlockingTasks sleepers = new TwoBlockingTasks(1);

  @Actor
  public void leftSubmitter() {
    sleepers.submitLeft();
  }

  @Actor
  public void rightSubmitter() {
    sleepers.submitRight();
  }

  @Arbiter
  public void fates(L_Result result) {
    result.r1 = sleepers.fates();
  }
}
