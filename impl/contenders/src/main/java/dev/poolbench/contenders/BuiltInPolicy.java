package dev.poolbench.contenders;

import dev.poolbench.reject.Rejections;
import dev.poolbench.testkit.Labelled;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/** The values of the {@code policy} parameter: the JDK's four, then those of {@link Rejections}. */
@SuppressWarnings("ImmutableEnumChecker") // The factories keep no state.
public enum BuiltInPolicy implements Labelled {
  ABORT(ThreadPoolExecutor.AbortPolicy::new),
  CALLER_RUNS(ThreadPoolExecutor.CallerRunsPolicy::new),
  DISCARD(ThreadPoolExecutor.DiscardPolicy::new),
  DISCARD_OLDEST(ThreadPoolExecutor.DiscardOldestPolicy::new),
  SAFE_CALLER_RUNS(Rejections::callerRuns),
  SAFE_DISCARD(Rejections::discard),
  SAFE_DISCARD_OLDEST(Rejections::discardOldest),
  BLOCK(() -> Rejections.block(Duration.ofSeconds(10)));

  private final Supplier<RejectedExecutionHandler> factory;

  BuiltInPolicy(Supplier<RejectedExecutionHandler> factory) {
    this.factory = factory;
  }

  public RejectedExecutionHandler create() {
    return factory.get();
  }
}
