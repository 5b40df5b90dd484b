package dev.poolbench.stress.fork;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A task that records what became of it. A correct executor gives it exactly one fate. */
public final class TrackedTask implements Runnable {
  private final Queue<String> fates = new ConcurrentLinkedQueue<>();
  private final CountDownLatch started = new CountDownLatch(1);
  private final CountDownLatch released;
  private volatile @Nullable ExecutorService executor;
  private volatile @Nullable Thread thread;

  /** A task that returns at once. */
  public TrackedTask() {
    this(0);
  }

  private TrackedTask(int releases) {
    released = new CountDownLatch(releases);
  }

  /** A task that waits until it is released or interrupted. */
  public static TrackedTask sleeper() {
    return new TrackedTask(1);
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    started.countDown();
    String fate = "ran";
    try {
      if (released.getCount() > 0) {
        released.await();
      }
    } catch (InterruptedException e) {
      fate = "interrupted";
    }
    fates.add(requireNonNull(executor).isTerminated() ? fate + " after termination" : fate);
  }

  public TrackedTask submitTo(ExecutorService target) {
    executor = target;
    try {
      target.execute(this);
    } catch (RejectedExecutionException e) {
      record("rejected");
    }
    return this;
  }

  /** Calls {@code shutdownNow}, and notes whether it hands this task back. */
  public void stop(ExecutorService target) {
    // Tomcat and others may hand back a wrapper, and nothing else is ever queued here.
    target.shutdownNow().forEach(unstarted -> record("returned"));
  }

  public void record(String fate) {
    fates.add(fate);
  }

  public boolean awaitStart() {
    return RaceTimeout.endsInTime(nanos -> started.await(nanos, NANOSECONDS));
  }

  public void release() {
    released.countDown();
  }

  public @Nullable Thread thread() {
    return thread;
  }

  public String fate() {
    return fates.isEmpty() ? "lost" : fates.stream().sorted().collect(joining(" and "));
  }
}
