package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.InlineWorkers;
import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A caller removes the task that a worker is about to take. */
@JCStressTest
@Description("A task is removed or run, never both")
@RequiredFeatures({Feature.MANAGEMENT, Feature.QUEUE, Feature.THREAD_FACTORY, Feature.KEEP_ALIVE})
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The worker reached the task first.")
@Outcome(id = "removed", expect = ACCEPTABLE, desc = "The caller reached the task first.")
@Outcome(
    id = "ran and removed",
    expect = FORBIDDEN,
    desc = "Both saw the task before either had claimed it.")
@State
public class RemoveVsTake {
  private final InlineWorkers workers = new InlineWorkers(1);
  private final ThreadPoolExecutor pool =
      (ThreadPoolExecutor) workers.createExecutor(PoolUnderTest.config(0, 1));
  private final TrackedTask task = new TrackedTask().submitTo(pool);

  @Actor
  public void worker() {
    workers.runOne();
  }

  @Actor
  public void remover() {
    Jitter.pause();
    if (pool.remove(task)) {
      task.record("removed");
    }
  }

  @Arbiter
  public void fate(L_Result result) {
    result.r1 = PoolUnderTest.finish(pool, task::fate);
  }
}
