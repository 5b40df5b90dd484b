package dev.poolbench.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/**
 * Shows a task that may never get as far as its {@link TaskEvent}. It is enabled by default, but
 * written only while that event is.
 */
@Name("dev.poolbench.TaskStep")
@Label("Pool Task Step")
@Description("A task has arrived or started")
@Category("poolbench")
@StackTrace(false)
final class TaskStepEvent extends Event {
  @Label("Task")
  long id;

  @Label("Pool")
  String pool = "";

  @Label("Kind")
  Class<?> kind = Runnable.class;

  @Label("Method")
  String method = "";

  @Label("Queue Wait")
  @Timespan
  long wait;

  @Label("Started")
  boolean started;
}
