package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.InlineWorkers;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Both workers of a pool with core size 1 time out at once. */
@JCStressTest
@Description("Workers that expire together leave the core size behind")
@RequiredFeatures({Feature.THREAD_FACTORY, Feature.KEEP_ALIVE, Feature.QUEUE})
@Outcome(
    id = "1 stayed",
    expect = ACCEPTABLE,
    desc = "The second to leave saw that the first had gone.")
@Outcome(id = "0 stayed", expect = FORBIDDEN, desc = "Each saw two workers, and left.")
@State
public class SimultaneousExpiry {
  private final WaitingWorkerCounter queue = new WaitingWorkerCounter();
  private final InlineWorkers workers = new InlineWorkers(2);
  private final ExecutorService executor = workers.createExecutor(new PoolConfig(1, 2, queue));

  public SimultaneousExpiry() {
    queue.endWorkersWith(executor::shutdown);
    new TrackedTask().submitTo(executor);
    new TrackedTask().submitTo(executor);
  }

  @Actor
  public void oneWorker() {
    workers.runOne();
  }

  @Actor
  public void otherWorker() {
    workers.runOne();
  }

  @Arbiter
  public void count(L_Result result) {
    result.r1 = PoolUnderTest.finish(executor, () -> queue.stayed() + " stayed");
  }
}
