package dev.poolbench.pool;

import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes the builder's threads, in the thread group of whoever built the pool. */
final class NamedThreads implements ThreadFactory {
  private final ThreadGroup group = Thread.currentThread().getThreadGroup();
  private final AtomicLong made = new AtomicLong();
  private final String prefix;
  private final boolean daemon;
  private final Thread.@Nullable UncaughtExceptionHandler handler;

  NamedThreads(String prefix, boolean daemon, Thread.@Nullable UncaughtExceptionHandler handler) {
    this.prefix = prefix;
    this.daemon = daemon;
    this.handler = handler;
  }

  @Override
  public Thread newThread(Runnable worker) {
    return newThread(worker, /* inheritLocals= */ true);
  }

  /** The same threads, but with nothing of the submitter's that happens to start them. */
  @SuppressWarnings("removal")
  ThreadFactory clean() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return worker -> {
      // Before Java 24 a new thread also keeps the class loader of every caller on its creator's
      // stack, as far down as a privileged frame.
      PrivilegedAction<Thread> create = () -> newThread(worker, /* inheritLocals= */ false);
      Thread thread = java.security.AccessController.doPrivileged(create);
      thread.setContextClassLoader(loader);
      return thread;
    };
  }

  @SuppressWarnings("ThreadPriorityCheck") // Or it would be the submitter's.
  private Thread newThread(Runnable worker, boolean inheritLocals) {
    Thread thread =
        new Thread(group, worker, prefix + "-" + made.incrementAndGet(), 0, inheritLocals);
    thread.setPriority(Thread.NORM_PRIORITY);
    thread.setDaemon(daemon);
    thread.setUncaughtExceptionHandler(handler);
    return thread;
  }
}
