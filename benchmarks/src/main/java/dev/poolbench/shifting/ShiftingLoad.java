package dev.poolbench.shifting;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;
import org.openjdk.jmh.results.ScalarResult;

/** Sends the phases to a contender, on a schedule that nothing can move. One thread drives it. */
public final class ShiftingLoad {
  /** Every contender gets the same tasks at the same times. */
  private static final long SEED = 1;

  private static final long LOOK_NANOS = MILLISECONDS.toNanos(20);

  private final Contender contender;
  private final Timetable timetable;
  private final double pace;
  private final Timeline timeline;
  private final RandomGenerator random = new SplittableRandom(SEED);
  private final Semaphore connections = new Semaphore(Phase.CONNECTIONS, /* fair= */ true);
  private final LongAdder ended = new LongAdder();
  private final long start = System.nanoTime();
  private long due;
  private long nextLook;
  private long accepted;
  private volatile boolean abandoned;

  /** The pace multiplies every task's time, and the time between arrivals. */
  public ShiftingLoad(Contender contender, Timetable timetable, double pace) {
    this.contender = contender;
    this.timetable = timetable;
    this.pace = pace;
    this.timeline = new Timeline(timetable);
  }

  /** Tasks that have ended in time. */
  public long good() {
    return timeline.good();
  }

  /** False, and nothing is sent, once the schedule is over. */
  public boolean sendNext() {
    if (due >= timetable.nanos()) {
      return false;
    }
    Ticker.SYSTEM.waitUntil(start + due);
    if (due >= nextLook) {
      timeline.sawWorkers(due, contender.workers().getAsInt());
      nextLook = due + LOOK_NANOS;
    }
    Phase phase = timetable.phaseAt(due);
    Work work = phase.work(pace * random.nextDouble(0.5, 1.5));
    long dueAt = due;
    try {
      contender.entrance().execute(() -> serve(phase, work, dueAt));
      accepted++;
    } catch (RejectedExecutionException refused) {
      // It is missing from the goodput.
    }
    due += Math.round(random.nextExponential() * phase.gapNanos(pace));
    return true;
  }

  private void serve(Phase phase, Work work, long dueAt) {
    if (phase.needsAConnection()) {
      connections.acquireUninterruptibly();
    }
    if (!abandoned) {
      work.run();
      timeline.ended(dueAt, System.nanoTime() - start);
    }
    if (phase.needsAConnection()) {
      connections.release();
    }
    ended.increment();
  }

  /**
   * Gives the last tasks their time, and then abandons any backlog.
   *
   * @throws IllegalStateException unless every accepted task ran once or expired
   */
  public List<ScalarResult> finish() throws InterruptedException {
    contender.threads().shutdown();
    abandoned = !contender.threads().awaitTermination(1000, MILLISECONDS);
    boolean terminated = contender.threads().awaitTermination(2, MINUTES);
    long expired = contender.expired().getAsLong();
    if (!terminated || ended.sum() + expired != accepted) {
      throw new IllegalStateException(
          "%d tasks were accepted, but %d ended and %d expired"
              .formatted(accepted, ended.sum(), expired));
    }
    return timeline.rows();
  }
}
