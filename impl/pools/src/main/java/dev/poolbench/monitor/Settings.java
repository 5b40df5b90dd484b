package dev.poolbench.monitor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;

/**
 * What can be changed while a pool runs. Values are checked together when they are applied, so they
 * can be set in any order.
 *
 * @param queueCapacity {@code Integer.MAX_VALUE} if unbounded; only that of a {@code TaskQueue}, a
 *     {@code LaneQueue} or of the builder's priority queue can be changed
 */
public record Settings(
    int coreSize,
    int maxSize,
    Duration keepAlive,
    int queueCapacity,
    RejectedExecutionHandler policy) {
  public Settings {
    requireNonNull(keepAlive);
    requireNonNull(policy);
  }

  public Settings withSizes(int core, int max) {
    return new Settings(core, max, keepAlive, queueCapacity, policy);
  }

  public Settings withKeepAlive(Duration time) {
    return new Settings(coreSize, maxSize, time, queueCapacity, policy);
  }

  public Settings withQueueCapacity(int capacity) {
    return new Settings(coreSize, maxSize, keepAlive, capacity, policy);
  }

  public Settings withPolicy(RejectedExecutionHandler handler) {
    return new Settings(coreSize, maxSize, keepAlive, queueCapacity, handler);
  }
}
