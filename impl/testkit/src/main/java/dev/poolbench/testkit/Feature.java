package dev.poolbench.testkit;

/** What an executor may offer beyond {@code ExecutorService}. */
public enum Feature {
  /** Makes its threads with the given thread factory. */
  THREAD_FACTORY,
  /** Keeps its core threads, and retires the others after the keep-alive time. */
  KEEP_ALIVE,
  /** Admits tasks as {@code ThreadPoolExecutor} does, through the given queue and handler. */
  QUEUE,
  /** Is a {@code ThreadPoolExecutor}, with working getters and setters. */
  MANAGEMENT,
  /** Calls the given {@link Hooks}. */
  HOOKS,
  /** Keeps the rules in which {@code ThreadPool} is stricter than the JDK's pool. */
  STRICT
}
