package dev.poolbench.pool.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The totals that the workers' own progress does not give. None is touched by a task that goes
 * well.
 */
public final class TaskCounters {
  public final LongAdder failed = new LongAdder();
  public final LongAdder rejected = new LongAdder();
  public final LongAdder expired = new LongAdder();

  /** Accepted, and then removed or handed back. */
  public final LongAdder withdrawn = new LongAdder();

  private final AtomicLong mostAccepted = new AtomicLong();

  /**
   * Accepted tasks are summed from where they are, since counting them would cost every {@code
   * execute} an atomic step. One that is on the move is missed for a moment, so the highest sum yet
   * is the answer.
   */
  public long accepted(long started, long withdrawnSoFar, int queued) {
    return mostAccepted.accumulateAndGet(started + withdrawnSoFar + queued, Math::max);
  }

  /** A future keeps what its task threw to itself. */
  void noteOutcome(Future<?> task) {
    try {
      if (task.isDone() && !task.isCancelled()) {
        task.get(0, NANOSECONDS);
      }
    } catch (ExecutionException e) {
      failed.increment();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (TimeoutException | RuntimeException e) {
      // An odd future has no outcome to count, and must not cost the pool its worker.
    }
  }
}
