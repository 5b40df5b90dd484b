package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolbench.stress.fork.InlineWorkers;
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

/** The only worker finishes its task and expires, while {@code shutdown} reads the count. */
@JCStressTest
@Description("The pool terminates when its last worker leaves during shutdown")
@RequiredFeatures({Feature.THREAD_FACTORY, Feature.KEEP_ALIVE})
@Outcome(
    id = "ran",
    expect = ACCEPTABLE,
    desc = "Whoever came last, worker or shutdown, saw the other and terminated the pool.")
@State
public class LastExitVsShutdown {
  private final InlineWorkers workers = new InlineWorkers(1);
  private final ExecutorService executor = workers.createExecutor(PoolUnderTest.config(0, 1));
  private final TrackedTask task = new TrackedTask().submitTo(executor);

  @Actor
  public void worker() {
    workers.runOne();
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
