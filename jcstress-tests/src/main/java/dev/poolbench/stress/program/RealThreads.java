package dev.poolbench.stress.program;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.testkit.Thrown;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays programs under the system's scheduler. Only here do the JDK's locks run their own code,
 * which Fray replaces with models.
 *
 * @param patience how long a play may take to come to rest
 */
record RealThreads(Duration patience) implements Stage, Play.Timing {
  /** For what happens once in a subject's life, such as its first worker or its shutdown. */
  private static final int SINGLE_PLAYS = 3;

  /** For windows of a few instructions, which take many thousands of tries to hit. */
  private static final Duration SHORT_LOOP = Duration.ofMillis(1);

  /** Only for programs whose threads keep waking each other, since only they can lose a wake-up. */
  private static final Duration LONG_LOOP = Duration.ofMillis(30);

  private static final int LIVELY_WAKE_UPS = 10;

  private static final long LOOK_EVERY_NANOS = 20_000;

  @Override
  public Optional<String> play(Program<?> program) {
    // The referee calls the subject too, so a subject that hangs must not have our caller for one.
    FutureTask<Optional<String>> plays = new FutureTask<>(() -> playHere(program));
    Thread referee = new Thread(plays, "program-referee");
    referee.setDaemon(true);
    referee.start();
    try {
      return plays.get(patience.multipliedBy(3).toNanos(), NANOSECONDS);
    } catch (TimeoutException e) {
      return Optional.of("a call that should not block never returns");
    } catch (ExecutionException e) {
      return Optional.of(Thrown.describe(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while playing a program", e);
    }
  }

  private Optional<String> playHere(Program<?> program) {
    String how = "";
    try {
      for (int play = 0; play < SINGLE_PLAYS; play++) {
        Play.run(program, this, Duration.ZERO);
      }
      how = " (with the steps in a loop)";
      if (Play.run(program, this, SHORT_LOOP) >= LIVELY_WAKE_UPS) {
        Play.run(program, this, LONG_LOOP);
      }
      return Optional.empty();
    } catch (AssertionError broken) {
      return Optional.of(broken.getMessage() + how);
    }
  }

  @Override
  public Stage hurried() {
    return new RealThreads(patience.dividedBy(4));
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // There may be more threads than CPUs.
  public void lineUp(AtomicInteger absent) {
    absent.decrementAndGet();
    while (absent.get() > 0) {
      Thread.yield();
    }
    Jitter.pause();
  }

  /** Waking often is of use in itself: each time, some thread loses its CPU at a random place. */
  @Override
  public boolean giveWay(int timesSoFar, long sinceNanos) {
    LockSupport.parkNanos(LOOK_EVERY_NANOS);
    return System.nanoTime() - sinceNanos < patience.toNanos();
  }
}
