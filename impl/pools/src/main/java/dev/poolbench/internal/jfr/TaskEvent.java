package dev.poolbench.internal.jfr;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** One task, for Flight Recorder. Use it only once {@link EventLoader} says that it is wanted. */
@Name("dev.poolbench.Task")
@Label("Pool Task")
@Description("A task that a thread pool ran or rejected")
@Category("poolbench")
@Enabled(false)
@StackTrace(false)
public final class TaskEvent extends Event {
  /** The id of a task whose arrival has no event. */
  public static final long NO_ID = 0;

  /** What Flight Recorder shows as N/A. */
  static final long UNKNOWN = Long.MIN_VALUE;

  // Java 17 pools the strings between these lengths, and can lose them in a later recording.
  private static final int LONGEST_SAFE_NAME = 16;
  private static final int PADDED_NAME = 128;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final AtomicLong IDS = new AtomicLong(NO_ID);

  @Label("Pool")
  String pool = "";

  @Label("Kind")
  @Description("The class of the task as it was submitted, or of its @Async method")
  Class<?> kind = Runnable.class;

  @Label("Method")
  @Description("The name of its @Async method, if any")
  String method = "";

  @Label("Queue Wait")
  @Timespan
  long wait;

  @Label("CPU Time")
  @Timespan
  long cpu;

  @Label("Rejected")
  boolean rejected;

  @Label("Task")
  long id;

  @Label("Steps")
  @Description("How many step events have this id")
  int steps;

  TaskEvent() {}

  static boolean isWanted() {
    return new TaskEvent().isEnabled();
  }

  /** Loads and links what the first task would, and writes nothing. */
  @SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"})
  static void warmUp() {
    describe("", Submission.now(new FutureTask<>(Object::new))).isEnabled();
    new TaskStepEvent().isEnabled();
    cpuNanos();
  }

  /** For an executor that does not report its rejections. Returns the task's id. */
  public static long arrive(String pool, Submission submission) {
    TaskEvent event = describe(pool, submission);
    event.id = IDS.incrementAndGet();
    event.writeStep(/* started= */ false);
    return event.id;
  }

  public static void run(Runnable task, String pool, Submission submission, long arrivalsId) {
    TaskEvent event = describe(pool, submission);
    event.id = arrivalsId == NO_ID ? IDS.incrementAndGet() : arrivalsId;
    event.steps = arrivalsId == NO_ID ? 1 : 2;
    event.writeStep(/* started= */ true);
    event.begin();
    long cpuBefore = cpuNanos();
    try {
      task.run();
    } finally {
      event.cpu = cpuBefore < 0 ? UNKNOWN : cpuNanos() - cpuBefore;
      event.commit();
    }
  }

  public static void reject(String pool, Submission submission) {
    TaskEvent event = describe(pool, submission);
    event.rejected = true;
    event.commit();
  }

  private static TaskEvent describe(String pool, Submission submission) {
    TaskEvent event = new TaskEvent();
    String name = submission.method();
    event.pool = pool;
    event.kind = submission.kind();
    event.method =
        name.length() <= LONGEST_SAFE_NAME
            ? name
            : name + " ".repeat(Math.max(0, PADDED_NAME - name.length()));
    event.wait = submission.waitNanos();
    return event;
  }

  private void writeStep(boolean started) {
    TaskStepEvent step = new TaskStepEvent();
    step.id = id;
    step.pool = pool;
    step.kind = kind;
    step.method = method;
    step.wait = wait;
    step.started = started;
    step.commit();
  }

  /** Negative where the JVM cannot tell, as on a virtual thread. */
  private static long cpuNanos() {
    return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
  }
}
