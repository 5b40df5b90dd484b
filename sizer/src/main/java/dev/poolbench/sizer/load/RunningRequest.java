package dev.poolbench.sizer.load;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * The pool as one {@link PoolRequest} sees it. It adds up the time for which its tasks hold
 * workers.
 */
final class RunningRequest implements Executor {
  private final Executor pool;
  private final Ticker ticker;
  private final GroupRecorder recorder;
  private final long intended;
  private final Consumer<RunningRequest> whenOver;
  private final Runnable afterEachTask;

  // Guarded by this.
  private final Set<Part> waiting = new HashSet<>();
  private int running;
  private long firstStart = Long.MAX_VALUE;

  /** The sum of its tasks' end times, less the sum of their start times. */
  private long workerNanos;

  private boolean ended;
  private boolean abandoned;

  RunningRequest(
      Executor pool,
      Ticker ticker,
      GroupRecorder recorder,
      long intended,
      Consumer<RunningRequest> whenOver,
      Runnable afterEachTask) {
    this.pool = pool;
    this.ticker = ticker;
    this.recorder = recorder;
    this.intended = intended;
    this.whenOver = whenOver;
    this.afterEachTask = afterEachTask;
  }

  void start(PoolRequest request) {
    try {
      request.start(this).whenComplete((result, failure) -> end(/* served= */ failure == null));
    } catch (RejectedExecutionException e) {
      end(/* served= */ false);
    }
  }

  @Override
  public void execute(Runnable task) {
    Part part = new Part(task);
    if (!admit(part)) {
      runApart(part);
      return;
    }
    try {
      pool.execute(part);
    } catch (RejectedExecutionException e) {
      withdraw(part);
      end(/* served= */ false);
      throw e;
    }
  }

  /** Whether one of its tasks holds a worker while another waits for one. */
  synchronized boolean isHeldUp() {
    return running > 0 && !waiting.isEmpty();
  }

  /**
   * Ends it now, with the time so far. If it has begun, the rest of it runs on threads of its own,
   * since a task may be waiting for another, or hold what a later one releases.
   */
  void abandon() {
    end(/* served= */ true);
    leavePool().forEach(RunningRequest::runApart);
  }

  private synchronized List<Part> leavePool() {
    abandoned = true;
    if (firstStart == Long.MAX_VALUE) {
      waiting.clear();
      reportIfOver();
    }
    return List.copyOf(waiting);
  }

  /** The pool may get to it too, but only one of them begins it. */
  private static void runApart(Part part) {
    Thread thread = new Thread(part);
    thread.setDaemon(true);
    thread.start();
  }

  /** False if the request has left the pool. */
  private synchronized boolean admit(Part part) {
    // One that was dropped before it began must not begin now, and wait for what was dropped.
    if (!abandoned || firstStart != Long.MAX_VALUE) {
      waiting.add(part);
    }
    return !abandoned;
  }

  private void reportIfOver() {
    if (ended && running == 0 && waiting.isEmpty()) {
      whenOver.accept(this);
    }
  }

  private synchronized void withdraw(Part part) {
    waiting.remove(part);
    reportIfOver();
  }

  /** False if it has begun elsewhere, or been dropped. */
  private synchronized boolean begin(Part part) {
    if (!waiting.remove(part)) {
      return false;
    }
    long now = ticker.nanos();
    firstStart = Math.min(firstStart, now);
    workerNanos -= now;
    running++;
    return true;
  }

  private synchronized void finish() {
    workerNanos += ticker.nanos();
    running--;
    reportIfOver();
  }

  private synchronized void end(boolean served) {
    if (ended) {
      return;
    }
    ended = true;
    reportIfOver();
    long now = ticker.nanos();
    if (served) {
      recorder.ran(intended, Math.min(firstStart, now), now, workerNanos + running * now);
    } else {
      recorder.failed.incrementAndGet();
    }
  }

  private final class Part implements RejectionAwareTask {
    private final Runnable task;

    Part(Runnable task) {
      this.task = task;
    }

    @Override
    public void run() {
      if (begin(this)) {
        try {
          task.run();
        } finally {
          finish();
          afterEachTask.run();
        }
      }
    }

    @Override
    public void callerRuns() {}

    @Override
    public void discarded() {
      end(/* served= */ false);
      abandon();
    }
  }
}
