package dev.poolbench.spring;

import dev.poolbench.monitor.Durations;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.monitor.Snapshot;
import dev.poolbench.monitor.Timings;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.reject.RejectionPolicy;
import dev.poolbench.tune.AutoSize;
import dev.poolbench.tune.Decision;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;

/** A pool as the endpoint shows it. What needs timing or self-sizing is null without. */
public record PoolView(
    String state,
    int coreSize,
    int maxSize,
    int poolSize,
    int active,
    int queueDepth,
    int queueCapacity,
    String policy,
    long submitted,
    long completed,
    long failed,
    long rejected,
    long expired,
    long oldestRunningMillis,
    @Nullable Long oldestQueuedMillis,
    @Nullable Millis recentQueueWait,
    @Nullable Millis recentRunTime,
    List<Task> running,
    @Nullable List<Resize> decisions)
    implements OperationResponseBody {
  /** A distribution of times. */
  public record Millis(long count, double p50, double p99, double max) {
    static Millis of(Durations times) {
      return new Millis(
          times.count(),
          times.percentile(50).toNanos() / 1e6,
          times.percentile(99).toNanos() / 1e6,
          times.max().toNanos() / 1e6);
    }
  }

  /** A running task. */
  public record Task(String thread, String task, long ageMillis, @Nullable List<String> stack) {}

  /** A decision of self-sizing, with its time in ISO 8601. */
  public record Resize(String time, int from, int to, String reason, String evidence) {
    static Resize of(Decision made) {
      return new Resize(
          made.time().toString(), made.from(), made.to(), made.reason().name(), made.evidence());
    }
  }

  static PoolView of(DeclaredPools.Declared declared, AsyncCalls calls, boolean withStacks) {
    ThreadPool pool = declared.pool();
    AutoSize sizer = declared.sizer();
    Snapshot now = pool.snapshot();
    return new PoolView(
        now.state().name(),
        now.coreSize(),
        now.maxSize(),
        now.poolSize(),
        now.active(),
        now.queueDepth(),
        now.queueCapacity(),
        RejectionPolicy.labelOf(pool.getRejectedExecutionHandler()),
        now.submitted(),
        now.completed(),
        now.failed(),
        now.rejected(),
        now.expired(),
        now.oldestRunning().toMillis(),
        now.oldestQueued().map(Duration::toMillis).orElse(null),
        now.timings().map(Timings::recentQueueWait).map(Millis::of).orElse(null),
        now.timings().map(Timings::recentRunTime).map(Millis::of).orElse(null),
        pool.running().stream().map(task -> viewOf(task, calls, withStacks)).toList(),
        sizer == null ? null : sizer.decisions().stream().map(Resize::of).toList());
  }

  private static Task viewOf(RunningTask task, AsyncCalls calls, boolean withStack) {
    return new Task(
        task.thread().getName(),
        calls.nameOf(task),
        task.age().toMillis(),
        withStack ? Stream.of(task.thread().getStackTrace()).map(String::valueOf).toList() : null);
  }
}
