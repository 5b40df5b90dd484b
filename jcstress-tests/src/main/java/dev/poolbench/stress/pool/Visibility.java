package dev.poolbench.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.PoolUnderTest;
import java.util.concurrent.ExecutorService;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A value passes from submitter to task to observer through plain fields, ordered by the pool
 * alone.
 */
@JCStressTest
@Description("A task sees writes made before execute, and its own are seen after termination")
@Outcome(id = "2", expect = ACCEPTABLE, desc = "Both happens-before edges held.")
@Outcome(id = "1", expect = FORBIDDEN, desc = "The task missed the submitter's write.")
@Outcome(id = "0", expect = FORBIDDEN, desc = "The observer missed the task's write.")
@State
public class Visibility {
  private final ExecutorService executor = PoolUnderTest.queueing();
  private int input;
  private int output;

  @Actor
  public void submitter() {
    input = 1;
    executor.execute(() -> output = input + 1);
    executor.shutdown();
  }

  @Actor
  public void observer(L_Result result) {
    result.r1 = PoolUnderTest.onceTerminated(executor, () -> String.valueOf(output));
  }
}
