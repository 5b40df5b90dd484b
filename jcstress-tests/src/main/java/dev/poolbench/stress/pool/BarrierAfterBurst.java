package dev.poolbench.stress.pool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.RaceTimeout;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * Two submitters each send short tasks, for which few workers need be awake, and then tasks that
 * wait for each other, which need every worker.
 */
@JCStressTest
@Description("As many tasks as workers can all meet, however few were awake before")
@RequiredFeatures(Feature.QUEUE)
@Outcome(id = "met", expect = ACCEPTABLE, desc = "Each worker that blocked left another coming.")
@Outcome(id = "stranded", expect = FORBIDDEN, desc = "Enough were awake, but they had blocked.")
@State
public class BarrierAfterBurst {
  /** Together more than there are CPUs. */
  private static final int WORKERS_EACH = Runtime.getRuntime().availableProcessors() / 2 + 1;

  private static final int SHORT_TASKS_EACH = 64;

  private final ExecutorService executor =
      PoolUnderTest.create(PoolUnderTest.config(2 * WORKERS_EACH, 2 * WORKERS_EACH));
  private final CountDownLatch absent = new CountDownLatch(2 * WORKERS_EACH);

  public BarrierAfterBurst() {
    for (int i = 0; i < 2 * WORKERS_EACH; i++) {
      executor.execute(() -> {});
    }
  }

  @Actor
  public void leftSubmitter() {
    submit();
  }

  @Actor
  public void rightSubmitter() {
    submit();
  }

  private void submit() {
    for (int i = 0; i < SHORT_TASKS_EACH; i++) {
      executor.execute(() -> {});
    }
    for (int i = 0; i < WORKERS_EACH; i++) {
      executor.execute(this::meet);
    }
  }

  private void meet() {
    absent.countDown();
    try {
      absent.await();
    } catch (InterruptedException givenUp) {
      Thread.currentThread().interrupt();
    }
  }

  @Arbiter
  public void outcome(L_Result result) {
    boolean met = RaceTimeout.endsInTime(nanos -> absent.await(nanos, NANOSECONDS));
    executor.shutdownNow();
    result.r1 = PoolUnderTest.onceTerminated(executor, () -> met ? "met" : "stranded");
  }
}
