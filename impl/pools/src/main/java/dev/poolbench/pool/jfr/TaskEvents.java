package dev.poolbench.pool.jfr;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.pool.task.SubmittedTask;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Tells Flight Recorder of one pool's tasks, while a recording asks for them. */
public final class TaskEvents {
  private static final boolean HAS_RECORDER = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private final Collection<Runnable> queue;

  /** Null between recordings, so that it holds on to no task. */
  private final AtomicReference<@Nullable SubmitTimes> times = new AtomicReference<>();

  private volatile @Nullable String firstThread;
  private volatile @Nullable String pool;

  public TaskEvents(Collection<Runnable> queue) {
    this.queue = queue;
  }

  /** One flag, which spares the path of a task even the way to its pool's events. */
  public static boolean hasRecorder() {
    return HAS_RECORDER && FlightRecorder.isInitialized();
  }

  public boolean areOn() {
    return hasRecorder() && areWanted();
  }

  private boolean areWanted() {
    boolean wanted = TaskEvent.isWanted();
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
    known.add(own, System.nanoTime());
  }

  public void rejected(Runnable own) {
    SubmitTimes known = times.get();
    if (known != null) {
      known.dropNewest(own);
    }
    TaskEvent.reject(pool(), kindOf(own), 0);
  }

  /** A trace needs its arrival, so it is recorded as rejected after its wait. */
  public void expired(Runnable own) {
    TaskEvent.reject(pool(), kindOf(own), takeWait(own));
  }

  public void run(Runnable task, Runnable own) {
    TaskEvent.run(task, pool(), kindOf(own), takeWait(own));
  }

  private long takeWait(Runnable own) {
    SubmitTimes known = times.get();
    Long submitted = known == null ? null : known.takeOldest(own);
    return submitted == null ? TaskEvent.UNKNOWN : System.nanoTime() - submitted;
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

  private static Class<?> kindOf(Runnable own) {
    return requireNonNullElse(SubmittedTask.callersOwn(own), own).getClass();
  }
}
