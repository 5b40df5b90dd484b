package dev.poolbench.testkit.contract.pool;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** A thread factory that remembers its threads and what killed them. */
final class RecordingThreads implements ThreadFactory {
  final Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();

  private final Queue<Thread> made = new ConcurrentLinkedQueue<>();

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dying, cause) -> uncaught.add(cause));
    made.add(thread);
    return thread;
  }

  int made() {
    return made.size();
  }

  boolean made(Thread thread) {
    return made.contains(thread);
  }

  int alive() {
    return (int) made.stream().filter(Thread::isAlive).count();
  }

  boolean allParked() {
    // The flag first: a thread that is about to wake from an interrupt still looks parked.
    return made.stream()
        .filter(Thread::isAlive)
        .allMatch(thread -> !thread.isInterrupted() && isParked(thread));
  }

  /** A thread that waits for a lock or a semaphore is only passing through. */
  private static boolean isParked(Thread thread) {
    Thread.State state = thread.getState();
    if (state == Thread.State.RUNNABLE) {
      // Java 17's LinkedTransferQueue sometimes leaves a waiter spinning, whichever pool uses it.
      return Arrays.toString(thread.getStackTrace()).contains("LinkedTransferQueue.awaitMatch");
    }
    return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
        && !String.valueOf(LockSupport.getBlocker(thread)).contains("NonfairSync");
  }
}
