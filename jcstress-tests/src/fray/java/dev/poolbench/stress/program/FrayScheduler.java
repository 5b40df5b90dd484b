package dev.poolbench.stress.program;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import kotlin.Unit;
import org.pastalab.fray.core.observers.TimelineCoverageType;
import org.pastalab.fray.core.randomness.ControlledRandom;
import org.pastalab.fray.core.randomness.Randomness;
import org.pastalab.fray.core.scheduler.PCTScheduler;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.core.scheduler.Scheduler;
import org.pastalab.fray.junit.plain.FrayInTestLauncher;

/** Runs programs one thread at a time, in interleavings that Fray picks. */
final class FrayScheduler implements ProgramScheduler, ProgramRun.Timing {
  private static final int SCHEDULES = 6;
  private static final int SECONDS_AT_MOST = 600;

  /** Enough for every timed wait of a program to run out, one after the other. */
  private static final int STANDSTILLS = 200;

  private final Random random = new Random(ProgramTargets.FIRST_SEED);

  @Override
  public Optional<String> run(Program<?> program) {
    List<Scheduler> schedulers = new ArrayList<>(List.of(new POSScheduler(randomness())));
    // PCT never leaves a thread that spins, and FutureTask spins while another thread ends it.
    if (program.setup() instanceof QueueFixture.Setup) {
      schedulers.add(new PCTScheduler(randomness()));
    }
    try {
      for (Scheduler scheduler : schedulers) {
        FrayInTestLauncher.INSTANCE.launchFray(
            () -> ProgramRun.run(program, this, Duration.ZERO),
            scheduler,
            this::randomness,
            SCHEDULES,
            SECONDS_AT_MOST,
            false,
            TimelineCoverageType.NONE,
            config -> Unit.INSTANCE);
      }
      return Optional.empty();
    } catch (AssertionError broken) {
      return Optional.of(broken.getMessage());
    } catch (RuntimeException deadlock) {
      return Optional.of(deadlock.toString());
    }
  }

  private Randomness randomness() {
    return new ControlledRandom(
        new ArrayList<>(), new ArrayList<>(), new Random(random.nextLong()));
  }

  @Override
  public void awaitStart(AtomicInteger notStarted) {
    // Which thread goes first is Fray's choice.
  }

  /** Fray ends a timed wait only when no thread can run, so each call returns at a standstill. */
  @Override
  public boolean letOthersRun(int timesSoFar, long sinceNanos) {
    try {
      return !new CountDownLatch(1).await(1, MILLISECONDS) && timesSoFar < STANDSTILLS;
    } catch (InterruptedException e) {
      throw new AssertionError("the code under test interrupted a thread that is not its own", e);
    }
  }
}
