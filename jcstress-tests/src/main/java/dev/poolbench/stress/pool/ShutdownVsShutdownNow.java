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

/**
 * Both shutdowns meet while a worker has yet to look at the queue. No getter tells SHUTDOWN from
 * STOP, but that worker does: afterwards it is shown a task, which it may take only in SHUTDOWN.
 */
@JCStressTest
@Description("The state only advances: shutdown never undoes shutdownNow")
@RequiredFeatures({Feature.QUEUE, Feature.THREAD_FACTORY, Feature.KEEP_ALIVE})
@Outcome(
    id = "stopped",
    expect = ACCEPTABLE,
    desc = "STOP came second, or SHUTDOWN came second and changed nothing.")
@Outcome(id = "still working", expect = FORBIDDEN, desc = "SHUTDOWN was written over STOP.")
@State
public class ShutdownVsShutdownNow {
  private final PoolConfig config = PoolUnderTest.config(0, 1);
  private final InlineWorkers workers = new InlineWorkers(1);
  private final ExecutorService executor = workers.createExecutor(config);
  private boolean ranAfterStop;

  public ShutdownVsShutdownNow() {
    new TrackedTask().submitTo(executor);
  }

  @Actor
  public void closer() {
    executor.shutdown();
  }

  @Actor
  public void stopper() {
    executor.shutdownNow();
  }

  @Arbiter
  public void state(L_Result result) {
    config.queue().add(() -> ranAfterStop = true);
    workers.runOne();
    result.r1 =
        PoolUnderTest.onceTerminated(executor, () -> ranAfterStop ? "still working" : "stopped");
  }
}
