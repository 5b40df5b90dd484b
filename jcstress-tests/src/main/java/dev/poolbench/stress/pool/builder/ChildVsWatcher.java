package dev.poolbench.stress.pool.builder;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.RaceTimeout;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A chain of tasks makes the idle worker the watcher. The last task then submits a child and
 * blocks, while the watcher naps, resigns, or leaves to run a task from outside.
 */
@JCStressTest
@Description("A child whose parent blocks has a worker coming, although nobody was woken for it")
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The watcher came, or the parent woke a worker.")
@Outcome(id = "stranded", expect = FORBIDDEN, desc = "The parent relied on a watcher that slept.")
@State
public class ChildVsWatcher {
  private static final int LINKS = 200;

  /** As long as a few of the watcher's naps. */
  private static final int LONGEST_DELAY_NANOS = 300_000;

  private final ThreadPool pool = PoolUnderTest.builder().size(2).queue(new LaneQueue<>()).build();
  private final CountDownLatch child = new CountDownLatch(1);

  /** One actor, so that the two workers, which are the ones that race, have the CPUs. */
  @Actor
  public void submitter(L_Result result) {
    pool.prestartAllCoreThreads();
    link(LINKS);
    if (ThreadLocalRandom.current().nextBoolean()) {
      LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(LONGEST_DELAY_NANOS));
      pool.execute(() -> {});
    }
    boolean ran = RaceTimeout.endsInTime(nanos -> child.await(nanos, NANOSECONDS));
    pool.shutdownNow();
    result.r1 = PoolUnderTest.onceTerminated(pool, () -> ran ? "ran" : "stranded");
  }

  private void link(int left) {
    pool.execute(left == 0 ? this::parent : () -> link(left - 1));
  }

  private void parent() {
    long start = System.nanoTime();
    int delay = ThreadLocalRandom.current().nextInt(LONGEST_DELAY_NANOS);
    while (System.nanoTime() - start < delay) {
      Thread.onSpinWait();
    }
    pool.execute(child::countDown);
    try {
      child.await();
    } catch (InterruptedException givenUp) {
      Thread.currentThread().interrupt();
    }
  }
}
