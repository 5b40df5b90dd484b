package dev.poolbench.stress.program;

import dev.poolbench.testkit.Thrown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One run of a program on a fresh subject. The calling thread is its referee. */
final class Play<S extends Subject> {
  // A program may block for good, as two takes and one put do. So the referee waits until it is at
  // rest: each thread is done, or waits for a condition that does not hold. Then it brings one such
  // condition about, and waits for rest again. A lost wake-up is a play that never comes to rest.
  //
  // The referee reads a moving state, so it may see rest too early. That only makes it one more
  // thread of the program. It can never blame a sound subject, which does come to rest.

  /** What a play needs of whatever runs its threads. */
  interface Timing {
    /** Lets the threads start together. */
    void lineUp(AtomicInteger absent);

    /** Lets the other threads run for a while. False once they have had all the time they need. */
    boolean giveWay(int timesSoFar, long sinceNanos);
  }

  private static final int MOST_RELIEFS = 10_000;

  private final Program<S> program;
  private final S subject;
  private final Timing timing;
  private final long repeatNanos;
  private final List<Actor> actors = new ArrayList<>();
  private final AtomicInteger absent;
  private volatile @Nullable AssertionError failure;
  private volatile boolean abandoned;

  private Play(Program<S> program, Timing timing, Duration repeatFor) {
    this.program = program;
    this.subject = program.setup().get();
    this.timing = timing;
    this.repeatNanos = repeatFor.toNanos();
    this.absent = new AtomicInteger(program.threads().size());
  }

  /**
   * Throws {@code AssertionError} if the subject breaks a rule.
   *
   * @param repeatFor how long each thread starts its steps over; zero to take them once
   * @return about how often a thread slept and was woken
   */
  static <S extends Subject> int run(Program<S> program, Timing timing, Duration repeatFor) {
    Play<S> play = new Play<>(program, timing, repeatFor);
    play.referee();
    return play.actors.stream().mapToInt(actor -> actor.wakeUps).sum();
  }

  private void referee() {
    for (int i = 0; i < program.threads().size(); i++) {
      actors.add(new Actor(i, this));
    }
    actors.forEach(Actor::start);
    try {
      int reliefs = 0;
      do {
        Subject.require(
            ++reliefs < MOST_RELIEFS, "the program never ends, whatever is done for it");
        awaitRest();
      } while (relieve());
      subject.audit();
    } catch (AssertionError | RuntimeException e) {
      abandoned = true;
      actors.forEach(Actor::interrupt);
      subject.abandon();
      throw Thrown.asBrokenRule(e);
    }
  }

  private void awaitRest() {
    long since = System.nanoTime();
    for (int looks = 0; ; looks++) {
      boolean patient = timing.giveWay(looks, since);
      Optional<String> business = unfinishedBusiness();
      throwIfFailed();
      if (business.isEmpty()) {
        return;
      }
      Subject.require(patient, business.get());
    }
  }

  private Optional<String> unfinishedBusiness() {
    return actors.stream()
        .flatMap(actor -> actor.unfinishedBusiness().stream())
        .findFirst()
        .or(subject::unfinishedBusiness);
  }

  /** False once there is nothing left to do. */
  private boolean relieve() {
    if (actors.stream().allMatch(Actor::isDone)) {
      throwIfFailed();
      return subject.windDown();
    }
    for (Actor actor : actors) {
      if (actor.relieve()) {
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

  /** Runs on the actor's own thread. */
  void perform(Actor actor) {
    List<Step<S>> steps = program.threads().get(actor.index);
    timing.lineUp(absent);
    long start = System.nanoTime();
    try {
      do {
        for (Step<S> step : steps) {
          take(step, actor);
        }
      } while (System.nanoTime() - start < repeatNanos && !abandoned);
    } catch (AssertionError e) {
      failure =
          new AssertionError(
              actor + ", in " + actor.step + ": " + Thrown.asBrokenRule(e).getMessage(), e);
    } catch (Exception | Error e) {
      failure = new AssertionError(actor + ", in " + actor.step + ": " + Thrown.describe(e), e);
    }
  }

  private void take(Step<S> step, Actor actor) throws Exception {
    actor.step = step.text();
    try {
      step.body().perform(subject, actor);
    } catch (InterruptedException | UnsupportedOperationException e) {
      // Programs interrupt their own threads, and a collection may lack its optional operations.
    }
  }

  Actor actorAfter(Actor actor) {
    return actors.get((actor.index + 1) % actors.size());
  }
}
