package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;

import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * On a pool of (2, 4), raising the core to 4 and lowering the maximum to 3 are each valid alone.
 */
@JCStressTest
@Description("Racing setters never leave the core size above the maximum")
@RequiredFeatures(Feature.MANAGEMENT)
@Outcome(id = "core 4, max 4, 1 refused", expect = ACCEPTABLE, desc = "The core was raised first.")
@Outcome(
    id = "core 2, max 3, 1 refused",
    expect = ACCEPTABLE,
    desc = "The maximum was lowered first.")
@Outcome(
    id = "core 4, max 3, 0 refused",
    expect = ACCEPTABLE_INTERESTING,
    desc = "Each checked before the other wrote, as the JDK's pool allows.")
@State
public class RacingSizeSetters {
  private final ThreadPoolExecutor pool =
      (ThreadPoolExecutor) PoolUnderTest.create(PoolUnderTest.config(2, 4));
  private final AtomicInteger refused = new AtomicInteger();

  @Actor
  public void coreRaiser() {
    attempt(() -> pool.setCorePoolSize(4));
  }

  @Actor
  public void maximumLowerer() {
    attempt(() -> pool.setMaximumPoolSize(3));
  }

  @Arbiter
  public void sizes(L_Result result) {
    result.r1 =
        PoolUnderTest.finish(
            pool,
            () ->
                "core %s, max %s, %s refused"
                    .formatted(pool.getCorePoolSize(), pool.getMaximumPoolSize(), refused));
  }

  private void attempt(Runnable setter) {
    try {
      setter.run();
    } catch (IllegalArgumentException e) {
      refused.incrementAndGet();
    }
  }
}
