package dev.poolbench.measure.run.launch.hook;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs another main class, and ends this JVM and its forks if the parent process dies. It serves
 * the runs that have no {@link TurnHook} to do that.
 */
public final class ParentWatch {
  private static final long LOOK_EVERY_MILLIS = 500;

  private ParentWatch() {}

  /** The arguments are the parent's process id, the main class, and that class's own. */
  public static void main(String[] arguments) throws Throwable {
    Thread watcher = new Thread(() -> watch(Long.parseLong(arguments[0])), "poolbench-parent");
    watcher.setDaemon(true);
    watcher.start();
    Method main = Class.forName(arguments[1]).getMethod("main", String[].class);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) Arrays.copyOfRange(arguments, 2, arguments.length));
    } catch (InvocationTargetException e) {
      throw requireNonNullElse(e.getCause(), e);
    }
  }

  private static void watch(long parent) {
    while (ProcessHandle.current().parent().filter(it -> it.pid() == parent).isPresent()) {
      LockSupport.parkNanos(LOOK_EVERY_MILLIS * 1_000_000);
    }
    haltWithChildren();
  }

  static void haltWithChildren() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }
}
