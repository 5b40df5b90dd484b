package dev.poolbench.testkit;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** The values of the {@code policy} parameter. */
public enum PolicyType implements Labelled {
  ABORT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST;

  public RejectedExecutionHandler create() {
    return switch (this) {
      case ABORT -> new ThreadPoolExecutor.AbortPolicy();
      case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
      case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
      case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
    };
  }
}
