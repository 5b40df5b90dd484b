package dev.poolbench.measure.run.launch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** On SIGINT or SIGTERM: stops a run, kills its JVMs and saves what has finished. */
public final class Interruption implements AutoCloseable {
  /** A terminal signals the fork too, which may die before this JVM has heard of it. */
  public static final long SIGNAL_DELAY_MILLIS = 200;

  private static final long KILL_EVERY_MILLIS = 20;

  /** A benchmark that runs in this JVM cannot be killed, so the wait for the run is bounded. */
  private static final int MOST_KILLS = 100;

  private final CountDownLatch signalled = new CountDownLatch(1);
  private final CountDownLatch runEnded = new CountDownLatch(1);

  private Interruption() {}

  public static Interruption watch(Flushable save, Path folder) throws InterruptedException {
    Interruption interruption = new Interruption();
    onSignal(() -> interruption.stop(save, folder));
    return interruption;
  }

  /** Runs the action as this JVM ends. Throws if it is ending already. */
  public static void onSignal(Runnable action) throws InterruptedException {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(action));
    } catch (IllegalStateException alreadyEnding) {
      throw new InterruptedException("stopped by a signal");
    }
  }

  public void check() throws InterruptedException {
    check(0);
  }

  public void checkAfterFailure() throws InterruptedException {
    check(SIGNAL_DELAY_MILLIS);
  }

  private void check(long millis) throws InterruptedException {
    if (signalled.await(millis, MILLISECONDS)) {
      throw new InterruptedException("stopped by a signal");
    }
  }

  @Override
  public void close() {
    runEnded.countDown();
  }

  private void stop(Flushable save, Path folder) {
    if (runEnded.getCount() == 0) {
      return;
    }
    signalled.countDown();
    try {
      // The run may be between its check and the start of a JVM, so kill until it has ended.
      // Forcibly, since a JMH that is only asked to end starts its next fork meanwhile.
      int kills = 0;
      do {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      } while (!runEnded.await(KILL_EVERY_MILLIS, MILLISECONDS) && ++kills < MOST_KILLS);
      save.flush();
      System.err.println("Interrupted. Any rounds that had finished are in " + folder);
    } catch (IOException | InterruptedException e) {
      System.err.println("Interrupted, and the results could not be saved: " + e);
    }
  }
}
