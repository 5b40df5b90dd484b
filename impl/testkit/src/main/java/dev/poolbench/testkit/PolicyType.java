package dev.poolbench.testkit;

import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The JDK's four rejection policies, then those of {@link Rejections}.
 *
 * @deprecated the list is now {@code dev.poolbench.contenders.BuiltInPolicy}
 */
@Deprecated
public enum PolicyType implements Labelled {
  ABORT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST,
  SAFE_CALLER_RUNS,
  SAFE_DISCARD,
  SAFE_DISCARD_OLDEST,
  BLOCK;

  public RejectedExecutionHandler create() {
    return switch (this) {
      case ABORT -> new ThreadPoolExecutor.AbortPolicy();
      case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
      case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
      case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
      case SAFE_CALLER_RUNS -> Rejections.callerRuns();
      case SAFE_DISCARD -> Rejections.discard();
      case SAFE_DISCARD_OLDEST -> Rejections.discardOldest();
      case BLOCK -> Rejections.block(Duration.ofSeconds(10));
    };
  }
}
