package dev.poolbench.monitor;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pool's figures. They are read one after another, so they agree exactly only when the pool is at
 * rest. No total ever falls.
 *
 * @param queueCapacity {@code Integer.MAX_VALUE} if unbounded
 * @param submitted tasks that the pool accepted; one that is taken straight from {@code getQueue()}
 *     may go uncounted
 * @param completed tasks that a worker has finished, well or badly
 * @param failed those that threw, or that are futures and ended with an exception; the tasks of
 *     {@code CompletableFuture} and {@code ExecutorCompletionService} hide theirs
 * @param rejected tasks that went to the rejection policy, whatever it then did with them
 * @param timings empty unless the pool was built with timing
 * @param oldestRunning the greatest {@link RunningTask#age}, or zero if no task runs
 * @param oldestQueued the longest that a task now in the queue has waited, or zero if none does;
 *     empty unless the pool was built with timing
 * @param expired accepted tasks that were not run, since they had waited longer than {@code
 *     maxWait}
 */
public record Snapshot(
    State state,
    int coreSize,
    int maxSize,
    int poolSize,
    int active,
    int largestSize,
    int queueDepth,
    int queueCapacity,
    long submitted,
    long completed,
    long failed,
    long rejected,
    Optional<Timings> timings,
    Duration oldestRunning,
    Optional<Duration> oldestQueued,
    long expired) {
  /** A pool's life, in order. */
  public enum State {
    RUNNING,
    SHUTDOWN,
    STOP,
    TIDYING,
    TERMINATED
  }

  /** Leaves out the two ages, which grow even while nothing happens in a pool. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Snapshot snapshot && withoutAges().equals(snapshot.withoutAges());
  }

  @Override
  public int hashCode() {
    return withoutAges().hashCode();
  }

  private List<Object> withoutAges() {
    return Arrays.asList(
        state,
        coreSize,
        maxSize,
        poolSize,
        active,
        largestSize,
        queueDepth,
        queueCapacity,
        submitted,
        completed,
        failed,
        rejected,
        timings,
        expired);
  }
}
