package dev.poolbench.reject;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.DropLog;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rejection policies that can be chosen by name, as in JMX and in Spring's properties. */
public enum RejectionPolicy {
  ABORT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST,
  BLOCK;

  /** Returns the name that users write, such as {@code caller-runs}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Finds a policy by its label.
   *
   * @throws IllegalArgumentException listing the valid labels, if there is none such
   */
  public static RejectionPolicy named(String label) {
    List<String> labels = Stream.of(values()).map(RejectionPolicy::label).toList();
    if (!labels.contains(label)) {
      throw new IllegalArgumentException(
          "the policy '" + label + "' is not one of " + String.join(", ", labels));
    }
    return values()[labels.indexOf(label)];
  }

  /** Returns the label of a handler that {@link #handler} made, or another's {@code toString}. */
  public static String labelOf(RejectedExecutionHandler handler) {
    return handler.getClass() == ThreadPoolExecutor.AbortPolicy.class
        ? ABORT.label()
        : handler.toString();
  }

  /**
   * Returns a handler that loses no task silently: the JDK's for {@link #ABORT}, and otherwise that
   * of {@link Rejections}.
   *
   * @param blockTimeout how long a submitter waits; only {@link #BLOCK} needs it
   */
  public RejectedExecutionHandler handler(@Nullable Duration blockTimeout) {
    return handler(blockTimeout, new DropLog());
  }

  /** As {@link #handler(Duration)}, but passes each dropped task to a listener. */
  public RejectedExecutionHandler handler(
      @Nullable Duration blockTimeout, Consumer<? super Runnable> dropListener) {
    Dropper dropper = new Dropper(requireNonNull(dropListener));
    return switch (this) {
      case ABORT -> new ThreadPoolExecutor.AbortPolicy();
      case CALLER_RUNS -> new Named(label(), RejectionPolicy::runOnCaller);
      case DISCARD -> new Named(label(), (task, pool) -> dropper.dropOrRefuse(task));
      case DISCARD_OLDEST -> new Named(label(), dropper::dropOldestOrNew);
      case BLOCK ->
          new Named(
              label() + ":" + blockTimeout,
              new Blocker(requireNonNull(blockTimeout, "block needs a timeout")));
    };
  }

  private static void runOnCaller(Runnable task, ThreadPoolExecutor pool) {
    ExecuteChecks.requireRunning(pool);
    task.run();
  }

  /** Returns the JDK's handler of this name, which may drop a task silently. */
  public Optional<RejectedExecutionHandler> jdkHandler() {
    return switch (this) {
      case ABORT -> Optional.of(new ThreadPoolExecutor.AbortPolicy());
      case CALLER_RUNS -> Optional.of(new ThreadPoolExecutor.CallerRunsPolicy());
      case DISCARD -> Optional.of(new ThreadPoolExecutor.DiscardPolicy());
      case DISCARD_OLDEST -> Optional.of(new ThreadPoolExecutor.DiscardOldestPolicy());
      case BLOCK -> Optional.empty();
    };
  }

  /** Shows in JMX and in logs under the policy's name. */
  private record Named(String name, RejectedExecutionHandler policy)
      implements RejectedExecutionHandler {
    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
      policy.rejectedExecution(task, pool);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
