package dev.poolbench.stress.fork;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** How long a race waits for something that must happen, before it reports that it did not. */
public final class RaceTimeout {
  /** The environment variable that holds the time in milliseconds. Forks inherit it. */
  public static final String VARIABLE = "POOLBENCH_TIMEOUT_MS";

  /** What a fork prints when it gives up on a call that does not return. */
  public static final String HANG = "A call to the executor or queue did not return";

  private static final long FULL_NANOS =
      MILLISECONDS.toNanos(Long.parseLong(System.getenv().getOrDefault(VARIABLE, "10000")));
  private static final long AFTER_A_FAILURE_NANOS = MILLISECONDS.toNanos(50);

  private static volatile long nanos = FULL_NANOS;
  private static volatile long lastProgress = System.nanoTime();

  static {
    // jcstress gives a stuck actor 30 s, and for ever during its sanity check.
    Thread watchdog = new Thread(RaceTimeout::haltOnceStuck, "watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }

  private RaceTimeout() {}

  /** A wait that ends with true, or with false once the time is up. */
  public interface Wait {
    boolean upTo(long nanos) throws InterruptedException;
  }

  /** Whether the wait succeeded, and not merely by a last check when its time ran out. */
  public static boolean endsInTime(Wait wait) {
    long allowed = nanos;
    long start = System.nanoTime();
    boolean inTime;
    try {
      inTime = wait.upTo(allowed) && System.nanoTime() - start < allowed;
    } catch (InterruptedException e) {
      throw new IllegalStateException("the executor interrupted a thread that is not its own", e);
    }
    if (!inTime) {
      // The race has failed. What is left to learn is how often, and that needs more samples.
      nanos = AFTER_A_FAILURE_NANOS;
    }
    noteProgress();
    return inTime;
  }

  public static void noteProgress() {
    lastProgress = System.nanoTime();
  }

  private static void haltOnceStuck() {
    while (System.nanoTime() - lastProgress < 2 * FULL_NANOS) {
      LockSupport.parkNanos(FULL_NANOS / 8);
    }
    System.err.println(HANG);
    Thread.getAllStackTraces()
        .forEach((thread, stack) -> System.err.println(thread + " " + Arrays.toString(stack)));
    Runtime.getRuntime().halt(1);
  }
}
