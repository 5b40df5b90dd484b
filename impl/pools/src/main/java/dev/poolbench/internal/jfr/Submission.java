package dev.poolbench.internal.jfr;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;

/**
 * When a task was submitted, and what kind it is.
 *
 * @param method the name of an {@code @Async} method of that kind, and otherwise empty
 */
public record Submission(long nanos, Class<?> kind, String method) {
  private static final long UNSEEN = Long.MIN_VALUE;

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** Spring gives all its calls to a pool in tasks from these packages. */
  private static final List<String> WRAPPERS =
      List.of("java.util.concurrent.", "org.springframework.", "dev.poolbench.spring.");

  private static final int MOST_FRAMES = 40;

  /** On the submitter's thread, whose stack tells the method of an {@code @Async} call. */
  public static Submission now(Object task) {
    long nanos = System.nanoTime();
    Class<?> type = task.getClass();
    Optional<StackFrame> call =
        WRAPPERS.stream().anyMatch(type.getName()::startsWith) ? asyncCall() : Optional.empty();
    return call.map(it -> new Submission(nanos, beanOf(it.getDeclaringClass()), it.getMethodName()))
        .orElse(new Submission(nanos, type, ""));
  }

  /** For a task that came before the recording, or not through {@code execute}. */
  public static Submission unseen(Object task) {
    return new Submission(UNSEEN, task.getClass(), "");
  }

  long waitNanos() {
    return nanos == UNSEEN ? TaskEvent.UNKNOWN : System.nanoTime() - nanos;
  }

  private static Optional<StackFrame> asyncCall() {
    return STACK.walk(
        frames ->
            frames
                .limit(MOST_FRAMES)
                .dropWhile(frame -> !frame.getClassName().endsWith(".AsyncExecutionInterceptor"))
                .filter(frame -> isProxy(frame.getDeclaringClass()))
                .findFirst());
  }

  private static boolean isProxy(Class<?> type) {
    return Proxy.isProxyClass(type) || type.getName().contains("CGLIB$$");
  }

  private static Class<?> beanOf(Class<?> proxy) {
    Class<?> bean = Proxy.isProxyClass(proxy) ? proxy.getInterfaces()[0] : proxy.getSuperclass();
    return bean != null ? bean : proxy;
  }
}
