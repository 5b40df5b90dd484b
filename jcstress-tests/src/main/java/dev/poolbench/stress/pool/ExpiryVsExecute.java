package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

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

/** The only worker of a pool with core size 0 expires, while a submitter counts on it. */
@JCStressTest
@Description("A task queued as the only worker expires still runs")
@RequiredFeatures({Feature.THREAD_FACTORY, Feature.KEEP_ALIVE})
@Outcome(
    id = "ran on the old worker",
    expect = ACCEPTABLE,
    desc = "The task was queued before the worker's last look.")
@Outcome(
    id = "ran on a new worker",
    expect = ACCEPTABLE,
    desc = "The submitter saw the count fall, or the leaving worker saw the task.")
@Outcome(id = "stranded.*", expect = FORBIDDEN, desc = "Each relied on the other.")
@State
public class ExpiryVsExecute {
  private final InlineWorkers workers = new InlineWorkers(1);
  private final ExecutorService executor = workers.createExecutor(PoolUnderTest.config(0, 1));
  private final TrackedTask first = new TrackedTask().submitTo(executor);
  private final TrackedTask task = new TrackedTask();

  @Actor
  public void worker() {
    workers.runOne();
  }

  @Actor
  public void submitter() {
    Jitter.pause();
    task.submitTo(executor);
  }

  @Arbiter
  public void fate(L_Result result) {
    // Before the shutdown, which might start a worker and so hide the fault.
    boolean started = task.awaitStart();
    String where = task.thread() == first.thread() ? " on the old worker" : " on a new worker";
    result.r1 = PoolUnderTest.finish(executor, () -> started ? task.fate() + where : "stranded");
  }
}
