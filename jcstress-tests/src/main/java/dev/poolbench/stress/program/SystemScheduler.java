package dev.poolbench.stress.program;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.testkit.contract.BackgroundCall;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs programs under the system's scheduler. Only here do the JDK's locks run their own code,
 * which Fray replaces with models.
 *
 * @param timeout how long a run may take to become quiescent
 */
record SystemScheduler(Duration timeout) implements ProgramScheduler, ProgramRun.Timing {
  /** For what happens once in a fixture's life, such as its first worker or its shutdown. */
  private static final int SINGLE_RUNS = 3;

  /** For windows of a few instructions, which take many thousands of tries to hit. */
  private static final Duration SHORT_LOOP = Duration.ofMillis(1);

  /** Only for programs whose threads keep waking each other, since only they can lose a wake-up. */
  private static final Duration LONG_LOOP = Duration.ofMillis(30);

  private static final int MANY_WAKE_UPS = 10;

  private static final long LOOK_EVERY_NANOS = 20_000;

  @Override
  public Optional<String> run(Program<?> program) {
    try {
      // The coordinator calls the code under test too, so it may hang.
      return new BackgroundCall<>(() -> runHere(program))
          .resultOrFail("a call that should not block never returns", timeout.multipliedBy(3));
    } catch (AssertionError e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while running a program", e);
    }
  }

  private Optional<String> runHere(Program<?> program) {
    String how = "";
    try {
      for (int run = 0; run < SINGLE_RUNS; run++) {
        ProgramRun.run(program, this, Duration.ZERO);
      }
      how = " (with the steps in a loop)";
      if (ProgramRun.run(program, this, SHORT_LOOP) >= MANY_WAKE_UPS) {
        ProgramRun.run(program, this, LONG_LOOP);
      }
      return Optional.empty();
    } catch (AssertionError broken) {
      return Optional.of(broken.getMessage() + how);
    }
  }

  @Override
  public ProgramScheduler forShrinking() {
    return new SystemScheduler(timeout.dividedBy(4));
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // There may be more threads than CPUs.
  public void awaitStart(AtomicInteger notStarted) {
    notStarted.decrementAndGet();
    while (notStarted.get() > 0) {
      Thread.yield();
    }
    Jitter.pause();
  }

  /** Waking often is of use in itself: each time, some thread loses its CPU at a random place. */
  @Override
  public boolean letOthersRun(int timesSoFar, long sinceNanos) {
    LockSupport.parkNanos(LOOK_EVERY_NANOS);
    return System.nanoTime() - sinceNanos < timeout.toNanos();
  }
}
