package dev.poolbench.stress.program;

import dev.poolbench.testkit.Thrown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One run of a program on a fresh fixture. The calling thread coordinates it. */
final class ProgramRun<S extends Fixture> {
  // A program may block for good, as two takes and one put do. So the coordinator waits until the
  // program is quiescent: each thread is done, or waits for a condition that is false. Then it
  // makes
  // one such condition true, and waits again. After a lost wake-up, a run never becomes quiescent.
  //
  // The coordinator reads a changing state, so it may act too early. It is then merely one more
  // thread of the program, so it cannot fail correct code, which always becomes quiescent.

  /** What a run needs of whatever runs its threads. */
  interface Timing {
    /** Lets the threads start together. */
    void awaitStart(AtomicInteger notStarted);

    /** Lets the other threads run for a while. False once they have had all the time they need. */
    boolean letOthersRun(int timesSoFar, long sinceNanos);
  }

  private static final int MOST_UNBLOCKS = 10_000;

  private final Program<S> program;
  private final S fixture;
  private final Timing timing;
  private final long repeatNanos;
  private final List<ProgramThread> actors = new ArrayList<>();
  private final AtomicInteger notStarted;
  private volatile @Nullable AssertionError failure;
  private volatile boolean abandoned;

  private ProgramRun(Program<S> program, Timing timing, Duration repeatFor) {
    this.program = program;
    this.fixture = program.setup().get();
    this.timing = timing;
    this.repeatNanos = repeatFor.toNanos();
    this.notStarted = new AtomicInteger(program.threads().size());
  }

  /**
   * Throws {@code AssertionError} if the code under test breaks a rule.
   *
   * @param repeatFor how long each thread starts its steps over; zero to take them once
   * @return about how often a thread slept and was woken
   */
  static <S extends Fixture> int run(Program<S> program, Timing timing, Duration repeatFor) {
    ProgramRun<S> run = new ProgramRun<>(program, timing, repeatFor);
    run.coordinate();
    return run.actors.stream().mapToInt(actor -> actor.wakeUps).sum();
  }

  private void coordinate() {
    for (int i = 0; i < program.threads().size(); i++) {
      actors.add(new ProgramThread(i, this));
    }
    actors.forEach(ProgramThread::start);
    try {
      int unblocks = 0;
      do {
        Fixture.require(
            ++unblocks < MOST_UNBLOCKS, "the program never ends, whatever is done for it");
        awaitQuiescence();
      } while (unblock());
      fixture.verify();
    } catch (AssertionError | RuntimeException e) {
      abandoned = true;
      actors.forEach(ProgramThread::interrupt);
      fixture.abandon();
      throw Thrown.asBrokenRule(e);
    }
  }

  private void awaitQuiescence() {
    long since = System.nanoTime();
    for (int checks = 0; ; checks++) {
      boolean inTime = timing.letOthersRun(checks, since);
      Optional<String> stall = findStall();
      throwIfFailed();
      if (stall.isEmpty()) {
        return;
      }
      Fixture.require(inTime, stall.get());
    }
  }

  private Optional<String> findStall() {
    return actors.stream()
        .flatMap(actor -> actor.findStall().stream())
        .findFirst()
        .or(fixture::findStall);
  }

  /** False once there is nothing left to do. */
  private boolean unblock() {
    if (actors.stream().allMatch(ProgramThread::isDone)) {
      throwIfFailed();
      return fixture.stepTowardsEnd();
    }
    for (ProgramThread actor : actors) {
      if (actor.unblock()) {
        break;
      }
    }
    return true;
  }

  private void throwIfFailed() {
    AssertionError first = failure;
    if (first != null) {
      throw first;
    }
  }

  /** Runs on the thread's own thread. */
  void perform(ProgramThread actor) {
    List<Step<S>> steps = program.threads().get(actor.index);
    timing.awaitStart(notStarted);
    long start = System.nanoTime();
    try {
      do {
        for (Step<S> step : steps) {
          take(step, actor);
        }
      } while (System.nanoTime() - start < repeatNanos && !abandoned);
    } catch (Exception | Error e) {
      String symptom = Thrown.asBrokenRule(e).getMessage();
      failure = new AssertionError(actor + ", in " + actor.step + ": " + symptom, e);
    }
  }

  private void take(Step<S> step, ProgramThread actor) throws Exception {
    actor.step = step.text();
    try {
      step.body().perform(fixture, actor);
    } catch (InterruptedException | UnsupportedOperationException e) {
      // Programs interrupt their own threads, and a collection may lack its optional operations.
    }
  }

  ProgramThread actorAfter(ProgramThread actor) {
    return actors.get((actor.index + 1) % actors.size());
  }
}
