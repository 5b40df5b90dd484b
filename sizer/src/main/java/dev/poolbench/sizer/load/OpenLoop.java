package dev.poolbench.sizer.load;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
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
  private final Set<RunningRequest> requests = ConcurrentHashMap.newKeySet();

  /**
   * The requests' tasks that have ended on a worker. A caller may go on while all those are stuck.
   */
  private final LongAdder servedByWorkers = new LongAdder();

  private final Thread generator = Thread.currentThread();
  private Arrival<?> next;

  /** Once set, a task that starts is counted with its wait so far, and does not run. */
  private volatile boolean cutShort;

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
    return recorders.stream().mapToLong(GroupRecorder::accepted).sum();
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
    Executor pool = executors.get(next.group());
    try {
      if (cutShort) {
        request.run();
      } else if (next.task() instanceof PoolRequest work) {
        RunningRequest running =
            new RunningRequest(
                pool, ticker, recorder, request.intended, requests::remove, this::countIfOnAWorker);
        requests.add(running);
        running.start(work);
      } else {
        pool.execute(request);
      }
    } catch (RejectedExecutionException e) {
      recorder.refused++;
    }
    next = schedule.hasNext() ? schedule.next() : NEVER;
  }

  private void countIfOnAWorker() {
    if (!Thread.currentThread().equals(generator)) {
      servedByWorkers.increment();
    }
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
    return resultsAfter(nanos);
  }

  /**
   * How a stretch ended that could not wait for every task.
   *
   * @param overdue tasks that had not ended in time, whose latency is only their wait so far
   * @param deadlocked whether the workers ended no task in all that time, and a request held a
   *     worker while it waited for another
   */
  public record Ending(List<LoadResult> groups, long overdue, boolean deadlocked) {}

  /**
   * As {@link #finishGroups}, for a pool that may be far behind, or drop tasks without a word.
   * After the grace, the tasks that still wait are skipped. Those that are missing once nothing has
   * ended for as long again count as refused.
   */
  public Ending finishWithin(Duration grace) {
    long nanos = elapsedNanos();
    long deadline = nanos + grace.toNanos();
    recorders.forEach(GroupRecorder::timeIsUp);
    long servedInTime = servedByWorkers.sum();
    while (next.nanos() < nanos && elapsedNanos() < deadline) {
      sendNext();
    }
    while (completed() < accepted() && elapsedNanos() < deadline) {
      ticker.waitUntil(ticker.nanos() + MILLISECONDS.toNanos(1));
    }
    long inGrace = completed();
    boolean deadlocked =
        servedByWorkers.sum() == servedInTime
            && completed() < accepted()
            && requests.stream().anyMatch(RunningRequest::isHeldUp);
    cutShort = true;
    while (next.nanos() < nanos) {
      sendNext();
    }
    requests.forEach(RunningRequest::abandon);
    long overdue = awaitProgress(grace) - inGrace;
    deadline = elapsedNanos() + grace.toNanos();
    while (!requests.isEmpty() && elapsedNanos() < deadline) {
      ticker.waitUntil(ticker.nanos() + MILLISECONDS.toNanos(1));
    }
    recorders.forEach(recorder -> recorder.refused += recorder.accepted() - recorder.completed());
    return new Ending(resultsAfter(nanos), overdue, deadlocked);
  }

  private List<LoadResult> resultsAfter(long nanos) {
    return recorders.stream().map(recorder -> recorder.result(nanos / 1e9)).toList();
  }

  private void awaitAccepted(Duration patience) {
    long seen = awaitProgress(patience);
    if (seen != accepted()) {
      throw new IllegalStateException(
          "%d tasks were accepted, but %d ran".formatted(accepted(), seen));
    }
  }

  /** Waits until all tasks have ended, or none has for this long. Returns how many have. */
  private long awaitProgress(Duration patience) {
    long seen = completed();
    long seenAt = ticker.nanos();
    while (seen < accepted() && ticker.nanos() - seenAt < patience.toNanos()) {
      ticker.waitUntil(ticker.nanos() + MILLISECONDS.toNanos(1));
      if (completed() > seen) {
        seen = completed();
        seenAt = ticker.nanos();
      }
    }
    return seen;
  }

  /** Only the generator submits these, so only it can be made to run one. */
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
      if (cutShort) {
        end(began, null);
      } else if (task instanceof AsyncTask async) {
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
      recorder.failed.incrementAndGet();
    }
  }
}
