package dev.poolbench.stress.pool.builder;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two submitters overfill a queue of one, while an idle worker wakes to take a task from it. */
@JCStressTest
@Description("A pool from the builder takes as many tasks as it has workers and capacity")
@Outcome(id = "2 ran", expect = ACCEPTABLE, desc = "The worker took one, and one waited.")
@Outcome(id = "1 ran", expect = FORBIDDEN, desc = "Two were rejected beside a free place.")
@Outcome(id = "3 ran", expect = FORBIDDEN, desc = "The queue went past its bound.")
@State
public class RejectionVsWakeUp {
  private final ThreadPool pool = PoolUnderTest.builder().size(1).queueCapacity(1).build();
  private final List<TrackedTask> tasks =
      List.of(TrackedTask.sleeper(), TrackedTask.sleeper(), TrackedTask.sleeper());

  public RejectionVsWakeUp() {
    pool.prestartCoreThread();
  }

  @Actor
  public void leftSubmitter() {
    tasks.get(0).submitTo(pool);
    tasks.get(1).submitTo(pool);
  }

  @Actor
  public void rightSubmitter() {
    tasks.get(2).submitTo(pool);
  }

  @Arbiter
  public void fates(L_Result result) {
    tasks.forEach(TrackedTask::release);
    result.r1 =
        PoolUnderTest.finish(
            pool, () -> tasks.stream().filter(task -> task.fate().equals("ran")).count() + " ran");
  }
}
