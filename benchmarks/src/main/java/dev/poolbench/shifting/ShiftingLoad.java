package dev.poolbench.shifting;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.openjdk.jmh.results.ScalarResult;

/** Plays the phases on a contender through an {@link OpenLoop}. One thread drives it. */
public final class ShiftingLoad {
  /** Every contender gets the same tasks at the same times. */
  private static final long SEED = 1;

  private static final long SAMPLE_NANOS = MILLISECONDS.toNanos(20);

  private final Contender contender;
  private final Timetable timetable;
  private final double pace;
  private final Timeline timeline;
  private final RandomGenerator random = new SplittableRandom(SEED);
  private final Semaphore connections = new Semaphore(Phase.CONNECTIONS, /* fair= */ true);
  private final LongAdder ended = new LongAdder();
  private final OpenLoop loop;
  private long lastDue;
  private long nextSample;
  private volatile boolean abandoned;

  /** The pace multiplies every task's time, and the time between arrivals. */
  public ShiftingLoad(Contender contender, Timetable timetable, double pace) {
    this.contender = contender;
    this.timetable = timetable;
    this.pace = pace;
    this.timeline = new Timeline(timetable);
    Iterator<Arrival<Runnable>> schedule =
        Stream.iterate(0L, due -> due < timetable.nanos(), this::dueAfter)
            .map(this::arrivalAt)
            .iterator();
    this.loop = new OpenLoop(List.<Executor>of(this::submit), schedule, Ticker.SYSTEM);
  }

  /** Tasks that have ended in time. */
  public long good() {
    return timeline.good();
  }

  /** False, and nothing is sent, once the schedule is over. */
  public boolean sendNext() {
    boolean more = loop.hasNext();
    if (more) {
      loop.sendNext();
    }
    return more;
  }

  private long dueAfter(long due) {
    return due + Math.round(random.nextExponential() * timetable.phaseAt(due).gapNanos(pace));
  }

  private Arrival<Runnable> arrivalAt(long due) {
    Phase phase = timetable.phaseAt(due);
    Work work = phase.work(pace * random.nextDouble(0.5, 1.5));
    lastDue = due;
    return new Arrival<>(due, 0, () -> serve(phase, work, due));
  }

  /** The loop submits each arrival before it draws the next, so this task is due at lastDue. */
  private void submit(Runnable task) {
    if (lastDue >= nextSample) {
      timeline.sawWorkers(lastDue, contender.workers().getAsInt());
      nextSample = lastDue + SAMPLE_NANOS;
    }
    contender.entrance().execute(task);
  }

  private void serve(Phase phase, Work work, long dueAt) {
    if (phase.needsAConnection()) {
      connections.acquireUninterruptibly();
    }
    if (!abandoned) {
      work.run();
      timeline.ended(dueAt, loop.elapsedNanos());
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
    long accepted = loop.accepted();
    long expired = contender.expired().getAsLong();
    if (!terminated || ended.sum() + expired != accepted) {
      throw new IllegalStateException(
          "%d tasks were accepted, but %d ended and %d expired"
              .formatted(accepted, ended.sum(), expired));
    }
    return timeline.rows();
  }
}
