package dev.poolbench.sizer.load;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Submits tasks on a fixed schedule, however slowly the pool serves them. Latency is measured from
 * the intended time, so a stall is charged to every task that should have arrived during it. One
 * thread drives it.
 */
public final class OpenLoop {
  private static final Arrival<Runnable> NEVER = new Arrival<>(DAYS.toNanos(36_500), 0, () -> {});

  private final List<? extends Executor> executors;
  private final List<GroupRecorder> recorders;
  private final Iterator<? extends Arrival<?>> schedule;
  private final Ticker ticker;
  private final long start;
  private Arrival<?> next;

  /** The schedule starts now. Each group of tasks has its executor, which may be another's too. */
  public OpenLoop(
      List<? extends Executor> executors, Iterator<? extends Arrival<?>> schedule, Ticker ticker) {
    this.executors = executors;
    this.recorders = executors.stream().map(any -> new GroupRecorder()).toList();
    this.schedule = schedule;
    this.ticker = ticker;
    next = schedule.hasNext() ? schedule.next() : NEVER;
    start = ticker.nanos();
  }

  /** Tasks of one group without end, which follow from the seed alone. */
  public OpenLoop(
      Executor executor,
      Arrivals arrivals,
      Function<RandomGenerator, Work> workload,
      long seed,
      Ticker ticker) {
    this(
        List.of(executor),
        arrivals.schedule(Tasks.ofOneKind(workload), Long.MAX_VALUE, seed),
        ticker);
  }

  public long completed() {
    long sum = 0;
    for (int group = 0; group < recorders.size(); group++) {
      sum += recorders.get(group).completed();
    }
    return sum;
  }

  /** Tasks that were submitted, and have neither been refused nor failed. */
  public long accepted() {
    return recorders.stream()
        .mapToLong(recorder -> recorder.sent() - recorder.refused - recorder.failed.get())
        .sum();
  }

  /** The time since the schedule's start. Any thread may ask. */
  public long elapsedNanos() {
    return ticker.nanos() - start;
  }

  public boolean hasNext() {
    return next.nanos() < NEVER.nanos();
  }

  /** Waits until the next task is due, and submits it. */
  public void sendNext() {
    GroupRecorder recorder = recorders.get(next.group());
    Request request = new Request(start + next.nanos(), next.task(), recorder);
    ticker.waitUntil(request.intended);
    recorder.sending(ticker.nanos() - request.intended);
    try {
      executors.get(next.group()).execute(request);
    } catch (RejectedExecutionException e) {
      recorder.refused++;
    }
    next = schedule.hasNext() ? schedule.next() : NEVER;
  }

  /** Follows the schedule until this long after its start. */
  public OpenLoop sendFor(Duration time) {
    long nanos = time.toNanos();
    while (next.nanos() < nanos && elapsedNanos() < nanos) {
      sendNext();
    }
    ticker.waitUntil(start + nanos);
    return this;
  }

  /** As {@link #finishGroups}, for tasks of one group. */
  public LoadResult finish(Duration patience) {
    return finishGroups(patience).get(0);
  }

  /**
   * Ends the stretch now. It still submits the tasks that were due, and waits for all to end, since
   * the slowest would otherwise be the ones left out.
   *
   * @throws IllegalStateException if the pools go this long without finishing a task that they
   *     accepted
   */
  public List<LoadResult> finishGroups(Duration patience) {
    long nanos = elapsedNanos();
    recorders.forEach(GroupRecorder::timeIsUp);
    while (next.nanos() < nanos) {
      sendNext();
    }
    awaitAccepted(patience);
    return recorders.stream().map(recorder -> recorder.result(nanos / 1e9)).toList();
  }

  private void awaitAccepted(Duration patience) {
    long seen = completed();
    long seenAt = ticker.nanos();
    while (seen < accepted() && ticker.nanos() - seenAt < patience.toNanos()) {
      ticker.waitUntil(ticker.nanos() + MILLISECONDS.toNanos(1));
      if (completed() > seen) {
        seen = completed();
        seenAt = ticker.nanos();
      }
    }
    if (seen != accepted()) {
      throw new IllegalStateException(
          "%d tasks were accepted, but %d ran".formatted(accepted(), seen));
    }
  }

  /** A policy reports a task's fate on the thread that submits, which is the generator's. */
  private final class Request implements RejectionAwareTask {
    private final long intended;
    private final Runnable task;
    private final GroupRecorder recorder;

    Request(long intended, Runnable task, GroupRecorder recorder) {
      this.intended = intended;
      this.task = task;
      this.recorder = recorder;
    }

    @Override
    public void run() {
      long began = ticker.nanos();
      if (task instanceof AsyncTask async) {
        async.start().whenComplete((result, failure) -> end(began, failure));
      } else {
        task.run();
        end(began, null);
      }
    }

    private void end(long began, @Nullable Throwable failure) {
      if (failure == null) {
        recorder.ran(intended, began, ticker.nanos());
      } else {
        recorder.failed.incrementAndGet();
      }
    }

    @Override
    public void callerRuns() {
      recorder.callerRan++;
    }

    @Override
    public void discarded() {
      recorder.refused++;
    }
  }
}
