package dev.poolbench.testkit.contract;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.QueueFactory;

/** The queues on which a rule means something. */
public enum QueueRequirement {
  ANY,
  /** Tasks can wait in it. */
  HOLDING,
  /** It can refuse a task. */
  FILLABLE,
  /** Both of those. */
  BOUNDED,
  /** One of the library's own. */
  TASK;

  public boolean include(QueueFactory type) {
    return switch (this) {
      case ANY -> true;
      case HOLDING -> type.holdsTasks();
      case FILLABLE -> type.canBeBounded() || !type.holdsTasks();
      case BOUNDED -> type.canBeBounded();
      case TASK -> {
        Object queue = type.create(1);
        yield queue instanceof TaskQueue || queue instanceof LaneQueue;
      }
    };
  }
}
