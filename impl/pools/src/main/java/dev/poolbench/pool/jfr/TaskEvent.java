package dev.poolbench.pool.jfr;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/**
 * One task, for Flight Recorder. Loading this class starts parts of the recorder, which is slow.
 */
@Name("dev.poolbench.Task")
@Label("Pool Task")
@Description("A task that a thread pool ran or rejected")
@Category("poolbench")
@Enabled(false)
@StackTrace(false)
final class TaskEvent extends Event {
  /** What Flight Recorder shows as N/A. */
  static final long UNKNOWN = Long.MIN_VALUE;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @Label("Pool")
  String pool = "";

  // Not its name: Java 17 can lose a string of over 16 characters from one recording to the next.
  @Label("Kind")
  @Description("The class of the task as it was submitted")
  Class<?> kind = Runnable.class;

  @Label("Queue Wait")
  @Timespan
  long wait;

  @Label("CPU Time")
  @Timespan
  long cpu;

  @Label("Rejected")
  boolean rejected;

  static boolean isWanted() {
    return new TaskEvent().isEnabled();
  }

  static void run(Runnable task, String pool, Class<?> kind, long waitNanos) {
    TaskEvent event = new TaskEvent();
    event.pool = pool;
    event.kind = kind;
    event.wait = waitNanos;
    event.begin();
    long cpuBefore = cpuNanos();
    try {
      task.run();
    } finally {
      event.cpu = cpuBefore < 0 ? UNKNOWN : cpuNanos() - cpuBefore;
      event.commit();
    }
  }

  static void reject(String pool, Class<?> kind, long waitNanos) {
    TaskEvent event = new TaskEvent();
    event.pool = pool;
    event.kind = kind;
    event.wait = waitNanos;
    event.rejected = true;
    event.commit();
  }

  /** Negative where the JVM cannot tell, as on a virtual thread. */
  private static long cpuNanos() {
    return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
  }
}
