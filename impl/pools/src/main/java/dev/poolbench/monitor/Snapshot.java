package dev.poolbench.monitor;

import java.util.Optional;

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
    Optional<Timings> timings) {
  /** A pool's life, in order. */
  public enum State {
    RUNNING,
    SHUTDOWN,
    STOP,
    TIDYING,
    TERMINATED
  }
}
