package dev.poolbench.internal;

import java.security.PrivilegedAction;

/** Starts the library's own background threads. */
public final class Daemons {
  private Daemons() {}

  /** The thread keeps neither the thread-locals nor the context class loader of its starter. */
  @SuppressWarnings("removal")
  public static void start(String name, Runnable work) {
    // Before Java 24, only a privileged frame keeps the callers' class loaders out of a new thread.
    PrivilegedAction<Thread> create =
        () -> new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
    Thread thread = java.security.AccessController.doPrivileged(create);
    thread.setContextClassLoader(Daemons.class.getClassLoader());
    thread.setDaemon(true);
    thread.start();
  }
}
