package dev.poolbench.testkit.contract.pool;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A pool whose tasks end only when told to, so that it comes to rest after every call. */
final class SteppedPool implements AutoCloseable {
  final ThreadPoolExecutor pool;

  private final PoolTrial trial;
  private final Thread caller = Thread.currentThread();
  private final List<Job> jobs = new ArrayList<>();

  SteppedPool(BuiltInPool type, BuiltInQueue queue, int core, int max) {
    trial = new PoolTrial(type, queue, Duration.ofSeconds(15));
    pool = trial.pool(trial.config(core, max, trial.queue(3)));
  }

  /** Makes a call, and describes its result and all that can be seen of the pool afterwards. */
  String run(Function<SteppedPool, Object> call) {
    Object result;
    try {
      result = call.apply(this);
    } catch (RuntimeException e) {
      result = e.getClass();
    }
    assertThatCode(() -> trial.await("the pool comes to rest", this::isAtRest))
        .as(() -> pool.getClass() + describe())
        .doesNotThrowAnyException();
    return result + " " + describe();
  }

  Object execute() {
    Job job = new Job(jobs.size());
    jobs.add(job);
    RejectedExecutionHandler policy = pool.getRejectedExecutionHandler();
    AtomicBoolean rejected = new AtomicBoolean();
    pool.setRejectedExecutionHandler(
        (task, from) -> {
          rejected.set(true);
          policy.rejectedExecution(task, from);
        });
    try {
      pool.execute(job);
    } finally {
      pool.setRejectedExecutionHandler(policy);
    }
    // A task that is handed straight to a parked worker is nowhere to be seen until that one wakes.
    trial.await(
        "the task is rejected, queued or running",
        () -> rejected.get() || pool.getQueue().contains(job) || !job.fate.equals("new"));
    return rejected.get();
  }

  Object finish(int pick, boolean throwing) {
    return choose(running(), pick).map(job -> job.ending.complete(throwing));
  }

  Object remove(int pick) {
    return choose(jobs.subList(Math.max(0, jobs.size() - 4), jobs.size()), pick).map(pool::remove);
  }

  Object cancel(int pick) {
    return choose(List.copyOf(pool.getQueue()), pick).map(job -> ((Job) job).cancel(false));
  }

  private static <T> Optional<T> choose(List<T> items, int pick) {
    return items.isEmpty() ? Optional.empty() : Optional.of(items.get(pick % items.size()));
  }

  private List<Job> running() {
    return jobs.stream().filter(job -> job.fate.equals("running")).toList();
  }

  /** A thread that has been unparked still looks parked, so its reasons to wake are checked too. */
  private boolean isAtRest() {
    String before = describe();
    int idle = pool.getPoolSize() - running().size();
    boolean nothingToWakeFor =
        running().stream().noneMatch(job -> job.ending.isDone())
            && (idle == 0
                || (pool.getQueue().isEmpty()
                    && !pool.isShutdown()
                    && pool.getPoolSize() <= pool.getMaximumPoolSize()));
    return nothingToWakeFor
        && trial.threads.allParked()
        && trial.threads.alive() == pool.getPoolSize()
        && before.equals(describe());
  }

  private String describe() {
    String counts = pool.toString();
    return List.of(
            counts.substring(counts.indexOf('[')),
            pool.getQueue().toString(),
            jobs.stream().map(job -> job.fate).toList(),
            List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize(), pool.getLargestPoolSize()),
            List.of(pool.getTaskCount(), pool.getKeepAliveTime(MINUTES), trial.threads.made()),
            List.of(pool.isTerminating(), pool.allowsCoreThreadTimeOut()),
            trial.threads.uncaught.size())
        .toString();
  }

  @Override
  public void close() {
    trial.close();
  }

  /** A future only so that {@code purge} can see it cancelled. */
  private final class Job extends FutureTask<Void> {
    final int id;
    final CompletableFuture<Boolean> ending = new CompletableFuture<>();
    volatile String fate = "new";

    Job(int id) {
      super(() -> null);
      this.id = id;
    }

    @Override
    public void run() {
      if (Thread.currentThread().equals(caller)) {
        fate = "run by the caller";
        return;
      }
      fate = "running";
      try {
        boolean throwing = ending.get();
        fate = "finished";
        if (throwing) {
          throw new IllegalStateException("planted");
        }
      } catch (InterruptedException | ExecutionException e) {
        fate = "interrupted";
      }
    }

    @Override
    public String toString() {
      return "#" + id;
    }
  }
}
