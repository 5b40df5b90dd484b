package dev.poolbench.internal;

/** For a thread that must outlive what a user's callback throws. */
public final class Uncaught {
  private Uncaught() {}

  public static void report(Throwable failure) {
    Thread self = Thread.currentThread();
    try {
      self.getUncaughtExceptionHandler().uncaughtException(self, failure);
    } catch (Throwable ignored) {
      // The JVM ignores what a handler throws too.
    }
  }
}
