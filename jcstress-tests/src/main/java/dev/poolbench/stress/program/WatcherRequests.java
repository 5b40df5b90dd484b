package dev.poolbench.stress.program;

import dev.poolbench.queue.LaneQueue;
import java.lang.reflect.Field;
import java.util.Queue;

/**
 * Asks a {@code LaneQueue} for a watcher, as a run of tasks would that is too long for a program.
 */
public final class WatcherRequests {
  private WatcherRequests() {}

  /** Does nothing to any other queue. */
  public static void makeOn(Queue<?> queue) {
    if (queue instanceof LaneQueue) {
      try {
        Object watch = field(LaneQueue.class.getSuperclass(), "watch").get(queue);
        field(watch.getClass(), "requested").set(watch, true);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the queue's fields have changed", e);
      }
    }
  }

  private static Field field(Class<?> holder, String name) throws NoSuchFieldException {
    Field field = holder.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
