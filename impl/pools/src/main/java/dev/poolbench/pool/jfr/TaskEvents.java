package dev.poolbench.pool.jfr;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.internal.jfr.EventLoader;
import dev.poolbench.internal.jfr.Submission;
import dev.poolbench.internal.jfr.TaskEvent;
import dev.poolbench.pool.task.SubmittedTask;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Tells Flight Recorder of one pool's tasks, while a recording asks for them. */
public final class TaskEvents {
  private final Collection<Runnable> queue;

  /** Null between recordings, so that it holds on to no task. */
  private final AtomicReference<@Nullable SubmitTimes> times = new AtomicReference<>();

  private volatile @Nullable String firstThread;
  private volatile @Nullable String pool;
  private volatile boolean inService;

  public TaskEvents(Collection<Runnable> queue) {
    this.queue = queue;
  }

  public boolean areOn() {
    return EventLoader.hasRecorder() && areWanted();
  }

  /** Tells that a worker has run many tasks. */
  public void noteInService() {
    if (!inService) {
      inService = true;
    }
  }

  private boolean areWanted() {
    boolean wanted = EventLoader.isRecording(inService);
    if (!wanted && times.get() != null) {
      times.set(null);
    }
    return wanted;
  }

  /** A pool is known by its threads' name, since one from a JDK constructor has no other. */
  public void workerStarted(Thread thread) {
    if (firstThread == null) {
      firstThread = thread.getName();
    }
  }

  /** Comes before the pool admits the task, or a worker could look for its time too early. */
  public void submitted(Runnable own) {
    SubmitTimes known = times.get();
    if (known == null) {
      SubmitTimes fresh = new SubmitTimes(queue, System.nanoTime());
      known = requireNonNullElse(times.compareAndExchange(null, fresh), fresh);
    }
    known.add(own, Submission.now(callersOwn(own)));
  }

  public void rejected(Runnable own) {
    SubmitTimes known = times.get();
    if (known != null) {
      known.dropNewest(own);
    }
    TaskEvent.reject(pool(), Submission.now(callersOwn(own)));
  }

  /** A trace needs its arrival, so it is recorded as rejected after its wait. */
  public void expired(Runnable own) {
    TaskEvent.reject(pool(), takeSubmission(own));
  }

  public void run(Runnable task, Runnable own) {
    TaskEvent.run(task, pool(), takeSubmission(own), TaskEvent.NO_ID);
  }

  private Submission takeSubmission(Runnable own) {
    SubmitTimes known = times.get();
    Submission submission = known == null ? null : known.takeOldest(own);
    return submission != null ? submission : Submission.unseen(callersOwn(own));
  }

  private String pool() {
    String name = pool;
    String thread = firstThread;
    if (name == null && thread != null) {
      name = thread.replaceFirst("[-_ #]*\\d+$", "");
      pool = name;
    }
    return requireNonNullElse(name, "");
  }

  private static Object callersOwn(Runnable own) {
    return requireNonNullElse(SubmittedTask.callersOwn(own), own);
  }
}
