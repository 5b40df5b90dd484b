package dev.poolbench.pool.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The totals that the workers' own progress does not give. None is touched by a task that goes
 * well.
 */
public final class TaskCounters {
  /**
   * On Java 17 a failing {@code instanceof} for an interface costs as much as the rest of a task.
   * This answer lives with the class, and so keeps no class loader alive.
   */
  private static final ClassValue<Boolean> IS_FUTURE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Future.class.isAssignableFrom(type);
        }
      };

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

  /** Counts the failure of a task that has run and is a future, which keeps what it threw. */
  void noteOutcome(Runnable task) {
    // These two are classes, for which the test is cheap.
    if (task instanceof FutureTask<?> future) {
      noteFuture(future);
    } else if (task instanceof ForkJoinTask<?> future) {
      noteFuture(future);
    } else if (IS_FUTURE.get(task.getClass())) {
      noteFuture((Future<?>) task);
    }
  }

  private void noteFuture(Future<?> task) {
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
