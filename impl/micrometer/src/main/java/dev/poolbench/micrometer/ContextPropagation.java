package dev.poolbench.micrometer;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.util.function.UnaryOperator;

/** Carries a submitter's context to the worker. */
public final class ContextPropagation {
  private ContextPropagation() {}

  /**
   * Returns a decorator for the builder. It carries what Micrometer's {@link ContextRegistry}
   * knows, such as the current observation and its trace, and SLF4J's MDC if that is on the class
   * path. The worker gets its own values back when the task ends.
   */
  public static UnaryOperator<Runnable> decorator() {
    UnaryOperator<Runnable> registered = carrying(ContextRegistry.getInstance());
    if (ContextPropagation.class.getClassLoader().getResource("org/slf4j/MDC.class") == null) {
      return registered;
    }
    // Not in the shared registry, which would change what other libraries carry. And outermost, so
    // that tracing writes its ids over the copied ones.
    UnaryOperator<Runnable> mdc =
        carrying(new ContextRegistry().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor()));
    return task -> mdc.apply(registered.apply(task));
  }

  private static UnaryOperator<Runnable> carrying(ContextRegistry registry) {
    ContextSnapshotFactory snapshots =
        ContextSnapshotFactory.builder().contextRegistry(registry).clearMissing(true).build();
    return task -> snapshots.captureAll().wrap(task);
  }
}
