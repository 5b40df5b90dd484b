package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.Hooks;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Both shutdowns meet on a pool without workers, so that each may terminate it. */
@JCStressTest
@Description("When two shutdowns meet, terminated() runs once")
@RequiredFeatures(Feature.HOOKS)
@Outcome(
    id = "1",
    expect = ACCEPTABLE,
    desc = "One of them moved the pool to TIDYING, and the other found it there.")
@Outcome(
    id = "2",
    expect = FORBIDDEN,
    desc = "Both saw no workers before either had moved the state.")
@State
public class TerminatedOnce {
  private final AtomicInteger calls = new AtomicInteger();
  private final ExecutorService executor =
      PoolUnderTest.create(
          PoolUnderTest.config(1, 1)
              .hooks(
                  new Hooks() {
                    @Override
                    public void terminated() {
                      calls.incrementAndGet();
                    }
                  }));

  @Actor
  public void closer() {
    Jitter.pause();
    executor.shutdown();
  }

  @Actor
  public void stopper() {
    executor.shutdownNow();
  }

  @Arbiter
  public void count(L_Result result) {
    result.r1 = PoolUnderTest.onceTerminated(executor, calls::toString);
  }
}
