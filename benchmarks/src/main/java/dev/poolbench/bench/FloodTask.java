package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.poolbench.sizer.load.RejectionAwareTask;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One submitter's task in {@link Saturation}, submitted over and over, and a count of its fates.
 */
final class FloodTask implements RejectionAwareTask {
  private final int work;

  /** Written by any submitter, since discard-oldest drops other submitters' tasks. */
  private final AtomicLong discarded = new AtomicLong();

  /** One permit for each run. */
  private final Semaphore ran = new Semaphore(0);

  private long submitted;
  private long rejected;
  private long callerRan;
  private long completed;

  FloodTask(int work) {
    this.work = work;
  }

  @Override
  public void run() {
    Blackhole.consumeCPU(work);
    ran.release();
  }

  @Override
  public void callerRuns() {
    callerRan++;
  }

  @Override
  public void discarded() {
    discarded.incrementAndGet();
  }

  /** Submits until exactly this many more tasks have run. */
  void complete(int tasks, Executor executor, Saturation.Refusals refusals)
      throws InterruptedException {
    long rejectedBefore = rejected;
    long callerRanBefore = callerRan;
    long discardedBefore = discarded.get();
    long goal = completed + tasks;
    long deadline = 0;
    do {
      if (topUp(executor, goal)) {
        deadline = System.nanoTime() + MeasuredPool.PATIENCE.toNanos();
      } else if (System.nanoTime() - deadline > 0) {
        checkThatFatesAddUp();
      }
      // The wait is short because another submitter may yet discard one of these tasks.
    } while (!ran.tryAcquire(tasks, 200, MICROSECONDS));
    completed = goal;
    refusals.rejected += rejected - rejectedBefore;
    refusals.callerRan += callerRan - callerRanBefore;
    refusals.discarded += discarded.get() - discardedBefore;
  }

  private boolean topUp(Executor executor, long goal) {
    long before = submitted;
    while (submitted - rejected - discarded.get() < goal) {
      submitted++;
      try {
        executor.execute(this);
      } catch (RejectedExecutionException e) {
        rejected++;
      }
    }
    return submitted > before;
  }

  void checkThatFatesAddUp() {
    long runs = completed + ran.availablePermits();
    if (runs + rejected + discarded.get() != submitted) {
      throw new IllegalStateException(
          "%d tasks were submitted, but %d ran, %d were rejected and %d discarded"
              .formatted(submitted, runs, rejected, discarded.get()));
    }
  }
}
