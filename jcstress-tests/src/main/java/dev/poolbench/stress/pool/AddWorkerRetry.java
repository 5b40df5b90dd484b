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

/** Two submitters find a queue that refuses them, and room for two more workers. */
@JCStressTest
@Description("A submitter that loses the race for a slot gets the next one, if there is room")
@RequiredFeatures(Feature.QUEUE)
@Outcome(
    id = "ran, ran",
    expect = ACCEPTABLE,
    desc = "They came in turn, or the loser of the CAS tried again.")
@Outcome(
    id = {"ran, rejected", "rejected, ran"},
    expect = FORBIDDEN,
    desc = "The loser took a lost CAS for a full pool.")
@State
public class AddWorkerRetry {
  private final TwoBlockingTasks sleepers = new TwoBlockingTasks(2);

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
