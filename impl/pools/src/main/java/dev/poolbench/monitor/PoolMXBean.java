package dev.poolbench.monitor;

import java.util.Map;

/**
 * A pool as JMX shows it. The figures are those of {@link Snapshot}. A policy is {@code abort},
 * {@code caller-runs}, {@code discard}, {@code discard-oldest}, or {@code block:} and an ISO-8601
 * time such as {@code block:PT2S}.
 */
public interface PoolMXBean {
  String getState();

  int getCoreSize();

  int getMaxSize();

  int getPoolSize();

  int getActive();

  int getLargestSize();

  int getQueueDepth();

  long getSubmitted();

  long getCompleted();

  long getFailed();

  long getRejected();

  long getExpired();

  /** Returns the age of the oldest running task, or 0 if none runs. */
  long getOldestRunningMillis();

  /** Returns the wait so far of the oldest queued task: 0 if none waits, or -1 if timing is off. */
  long getOldestQueuedMillis();

  /** Returns entries such as {@code recentQueueWait.p99}, or none if timing is off. */
  Map<String, Double> getTimingsMillis();

  int getQueueCapacity();

  void setQueueCapacity(int capacity);

  long getKeepAliveMillis();

  void setKeepAliveMillis(long millis);

  String getPolicy();

  void setPolicy(String policy);

  /** Sets both sizes, and returns the settings before and after. */
  String resize(int coreSize, int maxSize);

  /** Sets everything or, if anything is invalid, nothing. Returns the settings before and after. */
  String reconfigure(
      int coreSize, int maxSize, long keepAliveMillis, int queueCapacity, String policy);
}
