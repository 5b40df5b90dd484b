package dev.poolbench.testkit.contract;

import dev.poolbench.testkit.QueueType;

/** The queues on which a rule means something. */
enum Queues {
  ANY,
  /** Tasks can wait in it. */
  HOLDING,
  /** It can refuse a task. */
  FILLABLE,
  /** Both of those. */
  BOUNDED,
  TASK;

  boolean include(QueueType type) {
    return switch (this) {
      case ANY -> true;
      case HOLDING -> type.holdsTasks();
      case FILLABLE -> type.canBeBounded() || !type.holdsTasks();
      case BOUNDED -> type.canBeBounded();
      case TASK -> type == QueueType.TASK;
    };
  }
}
