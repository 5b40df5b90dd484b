package dev.poolbench.measure.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** On SIGINT or SIGTERM: stops an engine, kills its JVMs and saves what has finished. */
final class Interruption implements AutoCloseable {
  /** A terminal signals the fork too, which may die before this JVM has heard of it. */
  private static final long SIGNAL_DELAY_MILLIS = 200;

  private static final long KILL_EVERY_MILLIS = 20;

  /** A benchmark that runs in this JVM cannot be killed, so the wait for the engine is bounded. */
  private static final int MOST_KILLS = 100;

  private final CountDownLatch signalled = new CountDownLatch(1);
  private final CountDownLatch engineLeft = new CountDownLatch(1);

  private Interruption() {}

  static Interruption watch(Launcher launcher) {
    Interruption interruption = new Interruption();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interruption.stop(launcher)));
    return interruption;
  }

  void check() throws InterruptedException {
    check(0);
  }

  void checkAfterFailure() throws InterruptedException {
    check(SIGNAL_DELAY_MILLIS);
  }

  private void check(long millis) throws InterruptedException {
    if (signalled.await(millis, MILLISECONDS)) {
      throw new InterruptedException("stopped by a signal");
    }
  }

  @Override
  public void close() {
    engineLeft.countDown();
  }

  private void stop(Launcher launcher) {
    if (engineLeft.getCount() == 0) {
      return;
    }
    signalled.countDown();
    try {
      // The engine may be between its check and the start of a JVM, so kill until it has left.
      // Forcibly, since a JMH that is only asked to end starts its next fork meanwhile.
      int kills = 0;
      do {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      } while (!engineLeft.await(KILL_EVERY_MILLIS, MILLISECONDS) && ++kills < MOST_KILLS);
      launcher.save(Set.of());
      System.err.println("Interrupted. The finished forks are in " + launcher.folder());
    } catch (IOException | InterruptedException e) {
      System.err.println("Interrupted, and the results could not be saved: " + e);
    }
  }
}
