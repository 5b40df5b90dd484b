package dev.poolbench.internal.jfr;

import dev.poolbench.internal.Daemons;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.FlightRecorder;

/**
 * Loads the event classes once the JVM has a recorder. That is slow, and every thread that touched
 * them meanwhile would wait for it.
 */
public final class EventLoader {
  private static final boolean HAS_MODULE = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static volatile boolean loaded;

  private EventLoader() {}

  /** One flag, which spares the path of a task even the way to its pool's events. */
  public static boolean hasRecorder() {
    return HAS_MODULE && FlightRecorder.isInitialized();
  }

  /**
   * Whether a recording asks for tasks. Call it only if there is a recorder.
   *
   * @param inService whether the executor has had many tasks. It then goes on unrecorded while
   *     another thread loads the classes. A new one waits, so that a program which starts a
   *     recording and then submits gets every task.
   */
  public static boolean isRecording(boolean inService) {
    if (!loaded && !inService) {
      load();
    } else if (!loaded && STARTED.compareAndSet(false, true)) {
      Daemons.start("poolbench-event-loader", EventLoader::load);
    }
    return loaded && TaskEvent.isWanted();
  }

  private static void load() {
    // This comes first: register would initialise a class under a lock that its initialiser needs.
    TaskEvent.warmUp();
    // A recording that starts while an event class is being initialised overlooks that class for
    // good. Registering it again applies such a recording's settings, and a later one sees it.
    FlightRecorder.register(TaskEvent.class);
    FlightRecorder.register(TaskStepEvent.class);
    loaded = true;
  }
}
